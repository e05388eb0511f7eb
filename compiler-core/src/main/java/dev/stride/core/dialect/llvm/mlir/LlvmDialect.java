package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** MLIR's {@code llvm} dialect. */
public final class LlvmDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "llvm",
          Dialect.join(
              SharedArithmetic.ALL,
              SharedMemoryOps.ALL,
              SharedAggregateOps.ALL,
              LlvmConstants.ALL,
              LlvmBranches.ALL,
              LlvmCalls.ALL,
              LlvmSymbols.ALL,
              List.of(LlvmFunction.KIND),
              ScalarIntrinsics.ALL,
              MemoryIntrinsics.ALL,
              VectorIntrinsics.ALL),
          LlvmRules.ATTRIBUTES,
          LlvmConstants::create);

  private LlvmDialect() {}
}
