package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.dialect.semantics.GEPOffset;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the indices of a {@code getelementptr} into bytes. */
final class GEPBuilder {
  private final ValueTable table;
  private final SCEVFactory algebra;

  GEPBuilder(ValueTable table) {
    this.table = table;
    this.algebra = table.algebra;
  }

  @Nullable SCEV offset(Formula.GEP address, int width) {
    List<GEPOffset> strides = GEPOffset.of(address, table.layout);
    if (strides == null) {
      return null;
    }
    List<SCEV> parts = new ArrayList<>(strides.size());
    for (GEPOffset stride : strides) {
      SCEV bytes = algebra.constant(width, stride.bytes());
      bytes = stride.isScalable() ? algebra.product(bytes, algebra.vectorScale(width)) : bytes;
      Value index = stride.index();
      parts.add(
          index == null
              ? bytes
              : algebra.product(bytes, new CastBuilder(table, width, true).of(index)));
    }
    return parts.isEmpty() ? algebra.constant(width, 0) : algebra.sum(parts);
  }
}
