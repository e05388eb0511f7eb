package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;

/** An opaque pointer. Typed pointers such as {@code i32*} are read as this too. */
public record PointerType(int addressSpace) implements Type {
  public static final PointerType DEFAULT = new PointerType(0);

  public static PointerType in(int addressSpace) {
    return addressSpace == 0 ? DEFAULT : new PointerType(addressSpace);
  }
}
