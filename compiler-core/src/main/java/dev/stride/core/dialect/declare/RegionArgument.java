package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** An entry block argument that is named before its region, like {@code OpAsmParser::Argument}. */
public record RegionArgument(UnresolvedOperand name, Type type, @Nullable Attribute location) {
  public RegionArgument(UnresolvedOperand name, Type type) {
    this(name, type, null);
  }
}
