package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import java.util.List;

/** Lists the operations and the enumerations of the {@code linalg} dialect. */
public final class LinalgDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "linalg",
          Dialect.join(
              List.of(StructuredOp.YIELD, StructuredOp.INDEX, GenericOp.KIND),
              PrimitiveOps.ALL,
              NamedOps.ALL,
              PackOps.ALL,
              AggregateOps.ALL),
          List.of(
              GenericOp.ITERATOR_TYPE,
              NamedOps.TYPE_FN,
              NamedOps.ELEMENTWISE_KIND,
              EnumInfo.of("linalg.unary_fn", Payload.UNARY),
              EnumInfo.of("linalg.binary_fn", Payload.BINARY),
              EnumInfo.of("linalg.ternary_fn", Payload.TERNARY)),
          ArithDialect::constant);

  private LinalgDialect() {}
}
