package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code tensor} dialect. */
public final class TensorDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "tensor",
          Dialect.join(
              CreationOps.ALL, ElementOps.ALL, ReshapeOps.ALL, SliceOps.ALL, GatherOps.ALL),
          List.of(),
          ArithDialect::constant);

  private TensorDialect() {}
}
