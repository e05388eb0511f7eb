package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/** A pointer signed for pointer authentication: {@code ptrauth (pointer, key, ...)}. */
public record ConstantPtrAuth(List<Constant> operands) implements TypedAttribute {
  @Override
  public Type type() {
    return operands.get(0).type();
  }
}
