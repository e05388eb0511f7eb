package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.TargetInfo;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of a contraction's register and cache tiles, after the analytical model of BLIS: the
 * accumulators fill the vector registers, a panel of columns stays in the first cache, and the
 * panels of all rows in the second.
 *
 * @param steps the length of a cache tile along the reduction
 * @param rowTiles its height in register tiles
 */
record KernelSizes(MicroKernel.Shape shape, int steps, int rowTiles) {
  /** So many independent sums hide the latency of an addition on two ports. */
  private static final int CHAINS = 8;

  private static final int MAX_VECTORS = 4;
  private static final int MAX_ROWS = 8;

  /** Returns null if not even a small tile fits the registers. */
  static @Nullable KernelSizes of(
      Contraction contraction,
      SearchState state,
      SchedulerOptions options,
      CoalescedScalars scalars) {
    ScheduledStmt stmt = contraction.stmt();
    ScopLoop column = contraction.column();
    if (column == null) {
      return new KernelSizes(
          new MicroKernel.Shape(Math.max(2, CHAINS / contraction.accumulators(scalars)), 1, 1),
          0,
          1);
    }
    int bytes = contraction.widestBytes();
    int ofColumns =
        (int) contraction.operands().stream().filter(each -> stmt.moves(each, column)).count();
    int ofRows = contraction.operands().size() - ofColumns;
    TargetInfo target = options.target();
    int lanes =
        Math.max(
            1,
            Math.min(
                target.kernelVectorBytes() / bytes,
                Integer.highestOneBit(state.tripCount(stmt, column))));
    // Without a fused operation, the product needs a register of its own.
    int free = target.vectorRegisters() - ofRows - 1;
    MicroKernel.Shape best = null;
    for (int vectors = 1;
        vectors <= MAX_VECTORS && vectors * lanes <= state.tripCount(stmt, column);
        vectors++) {
      int rows =
          Math.min(
              (free - vectors * ofColumns) / (vectors * contraction.accumulators(scalars)),
              Math.min(MAX_ROWS, state.tripCount(stmt, contraction.row())));
      MicroKernel.Shape shape = new MicroKernel.Shape(rows, vectors, lanes);
      best = (rows > 1 && (best == null || merit(shape) > merit(best))) ? shape : best;
    }
    if (best == null) {
      return null;
    }
    int steps = Math.max(1, options.caches().level1() / 2 / (best.columns() * bytes * ofColumns));
    return new KernelSizes(
        best,
        steps,
        Math.max(1, options.caches().level2() / 2 / (best.rows() * bytes * ofRows * steps)));
  }

  /**
   * Returns the updates for each load, but less if there are too few of them to hide their latency.
   */
  private static double merit(MicroKernel.Shape shape) {
    double updates = shape.rows() * shape.vectors();
    return updates / (shape.rows() + shape.vectors()) * Math.min(1, updates / (CHAINS + 2));
  }
}
