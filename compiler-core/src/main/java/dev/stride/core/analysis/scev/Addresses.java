package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.dialect.semantics.Formula;
import dev.stride.core.dialect.semantics.GEPOffset;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the indices of a {@code getelementptr} into bytes. */
final class Addresses {
  private final Descriptions table;
  private final Algebra algebra;

  Addresses(Descriptions table) {
    this.table = table;
    this.algebra = table.algebra;
  }

  @Nullable Expression offset(Formula.ElementAddress address, int width) {
    List<GEPOffset> strides = GEPOffset.of(address, table.layout);
    if (strides == null) {
      return null;
    }
    List<Expression> parts = new ArrayList<>(strides.size());
    for (GEPOffset stride : strides) {
      Expression bytes = algebra.constant(width, stride.bytes());
      bytes = stride.isScalable() ? algebra.product(bytes, algebra.vectorScale(width)) : bytes;
      Value index = stride.index();
      parts.add(
          index == null
              ? bytes
              : algebra.product(bytes, new Widening(table, width, true).of(index)));
    }
    return parts.isEmpty() ? algebra.constant(width, 0) : algebra.sum(parts);
  }
}
