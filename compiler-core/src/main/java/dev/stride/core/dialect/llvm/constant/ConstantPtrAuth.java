package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/** {@code ptrauth (pointer, key, ...)}: a pointer with an authentication signature. */
public record ConstantPtrAuth(List<Constant> operands) implements TypedAttribute {
  @Override
  public Type type() {
    return operands.get(0).type();
  }
}
