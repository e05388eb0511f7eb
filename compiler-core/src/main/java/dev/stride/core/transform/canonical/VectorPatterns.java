package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.Rearrangement;
import dev.stride.core.dialect.vector.StridedSliceOps;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.ir.OpKind;
import dev.stride.core.rewrite.RewritePattern;
import java.util.List;
import java.util.stream.Stream;

/** Lists the rewrites of the {@code vector} dialect. Those of one family share a counter. */
final class VectorPatterns {
  static final String LANES = "vector-lanes";
  static final String MASKS = "vector-mask";
  static final String ACCESSES = "vector-access";
  static final String REDUCTIONS = "vector-reduction";

  static final List<RewritePattern> ALL =
      Stream.of(
              VectorConstants.ALL,
              VectorChains.ALL,
              VectorTracing.ALL,
              VectorMaskPatterns.ALL,
              VectorAccessPatterns.ALL,
              VectorReductionPatterns.ALL)
          .flatMap(List::stream)
          .toList();

  private VectorPatterns() {}

  /** Returns the kinds that only move elements, which a {@link Rearrangement} describes. */
  static OpKind[] rearrangements() {
    return new OpKind[] {
      ElementOps.EXTRACT,
      ElementOps.INSERT,
      ElementOps.FROM_ELEMENTS,
      VectorShapeOps.BROADCAST,
      VectorShapeOps.SHAPE_CAST,
      VectorShapeOps.TRANSPOSE,
      VectorShapeOps.SHUFFLE,
      VectorShapeOps.INTERLEAVE,
      StridedSliceOps.EXTRACT,
      StridedSliceOps.INSERT
    };
  }
}
