package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/**
 * Inline assembly as a callee. Both strings are kept escaped.
 *
 * @param options keywords such as {@code sideeffect}, in the order in which they print
 */
public record InlineAsm(List<String> options, String text, String constraints)
    implements TypedAttribute {
  @Override
  public Type type() {
    return PointerType.DEFAULT;
  }
}
