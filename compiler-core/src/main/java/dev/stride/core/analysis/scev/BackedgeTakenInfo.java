package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.ir.Block;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The backedge-taken counts of a loop. They hold for executions that terminate.
 *
 * @param total the count of the whole loop, provided that no call throws or exits
 * @param exits the limit of each exiting block
 * @param tripMultiple a divisor of the trip count, which is the backedge-taken count plus one
 * @param trips how often the body of a counted MLIR loop runs, which may be 0; otherwise null
 */
public record BackedgeTakenInfo(
    ExitLimit total, Map<Block, ExitLimit> exits, long tripMultiple, @Nullable SCEV trips) {
  public @Nullable SCEV exact() {
    return total.exact();
  }
}
