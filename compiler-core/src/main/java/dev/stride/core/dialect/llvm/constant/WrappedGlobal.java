package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** A global behind {@code dso_local_equivalent} or {@code no_cfi}. */
public record WrappedGlobal(String keyword, Constant global) implements TypedAttribute {
  @Override
  public Type type() {
    return global.type();
  }
}
