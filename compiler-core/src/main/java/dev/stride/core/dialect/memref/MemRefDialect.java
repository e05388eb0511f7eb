package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** {@code memref}. */
public final class MemRefDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "memref",
          Dialect.join(AllocationOps.ALL, AccessOps.ALL, ViewOps.ALL, ShapeOps.ALL),
          List.of(),
          ArithDialect::constant);

  private MemRefDialect() {}
}
