package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** The constant {@code dso_local_equivalent @f} or {@code no_cfi @f}. */
public record WrappedGlobal(String keyword, Constant global) implements TypedAttribute {
  @Override
  public Type type() {
    return global.type();
  }
}
