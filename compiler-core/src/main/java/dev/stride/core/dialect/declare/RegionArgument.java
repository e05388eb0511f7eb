package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** An argument of a region's entry block that is written before the region. */
public record RegionArgument(UnresolvedOperand name, Type type, @Nullable Attribute location) {
  public RegionArgument(UnresolvedOperand name, Type type) {
    this(name, type, null);
  }
}
