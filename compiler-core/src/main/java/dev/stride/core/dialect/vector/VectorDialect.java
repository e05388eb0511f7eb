package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations and attributes of the {@code vector} dialect. */
public final class VectorDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "vector",
          Dialect.join(
              ElementOps.ALL,
              VectorShapeOps.ALL,
              StridedSliceOps.ALL,
              ReductionOps.ALL,
              MaskOps.ALL,
              LoadStoreOps.ALL,
              TransferOps.ALL,
              List.of(ContractionOp.KIND, PrintOp.KIND)),
          List.of(CombiningKind.WORDS, ContractionOp.ITERATORS, PrintOp.PUNCTUATION),
          ArithDialect::constant);

  private VectorDialect() {}
}
