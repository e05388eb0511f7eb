package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code gpu} dialect. Those of the sparse libraries are only kept. */
public final class GpuDialect {
  public static final Dialect DIALECT =
      new Dialect(
          "gpu",
          Dialect.join(
              GpuModuleOps.ALL,
              List.of(GpuFuncOp.KIND, GpuFuncOp.RETURN),
              LaunchOps.ALL,
              IndexOps.ALL,
              GpuMemoryOps.ALL,
              CollectiveOps.ALL,
              MmaOps.ALL,
              List.of(WarpExecuteOp.KIND)),
          GpuAttributes.ENUMERATIONS,
          ArithDialect::constant,
          (name, in) -> name.equals("mma_matrix") ? MmaMatrixType.read(in) : null,
          GpuAttributes::read);

  private GpuDialect() {}
}
