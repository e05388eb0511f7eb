package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.ir.Block;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The counts of a loop, in runs that end.
 *
 * @param total how often the back edge is taken, if no call throws or exits: one less than how
 *     often the header runs
 * @param exits the same for each block that can leave the loop
 * @param tripMultiple a number that divides how often the header runs
 * @param trips for a loop with a counter, how often its body runs, which may be never
 */
public record BackedgeTakenInfo(
    ExitLimit total, Map<Block, ExitLimit> exits, long tripMultiple, @Nullable SCEV trips) {
  public @Nullable SCEV exact() {
    return total.exact();
  }
}
