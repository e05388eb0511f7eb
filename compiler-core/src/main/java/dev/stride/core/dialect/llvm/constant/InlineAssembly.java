package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/**
 * A callee that is assembly text. Both strings are held as they are written between the quotes.
 *
 * @param options words such as {@code sideeffect}, in LLVM's order
 */
public record InlineAssembly(List<String> options, String text, String constraints)
    implements TypedAttribute {
  @Override
  public Type type() {
    return PointerType.DEFAULT;
  }
}
