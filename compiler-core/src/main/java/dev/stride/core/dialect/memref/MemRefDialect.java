package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Assembles the {@code memref} dialect from its families of operations. */
public final class MemRefDialect {
  private static final List<DeclaredOp> OPS =
      Dialect.join(AllocationOps.ALL, AccessOps.ALL, ViewOps.ALL, ShapeOps.ALL);

  public static final Dialect DIALECT =
      new Dialect("memref", OPS, List.of(), ArithDialect::constant);

  private MemRefDialect() {}
}
