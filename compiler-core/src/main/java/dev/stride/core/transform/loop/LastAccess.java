package dev.stride.core.transform.loop;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks that a store of another type cannot be a loop's last access to a location. Only then could
 * the store that promotion puts in the exits clobber it: a later store to the location overwrites
 * it anyway, and a later load of the location proves that it went elsewhere.
 */
final class LastAccess {
  /** The search gives up after this many edges, which keeps the time linear. */
  private static final int MAX_EDGES = 1000;

  private LastAccess() {}

  /** Returns true if every path from one of {@code others} to an exit has one of the accesses. */
  static boolean isAlwaysAmong(
      List<Operation> accesses,
      List<Operation> others,
      Block preheader,
      List<Block> exits,
      Budget budget) {
    Map<Block, Operation> last = new HashMap<>();
    Stream.concat(accesses.stream(), others.stream())
        .forEach(
            op -> last.merge(op.block(), op, (one, two) -> one.isBeforeInBlock(two) ? two : one));
    Set<Operation> allowed = new HashSet<>(accesses);
    Set<Block> seen = new HashSet<>(List.of(preheader));
    Deque<Block> pending = new ArrayDeque<>(exits);
    int edges = 0;
    while (!pending.isEmpty()) {
      for (BlockOperand edge = pending.remove().firstUse(); edge != null; edge = edge.nextUse()) {
        budget.tick();
        Operation access = last.get(edge.source());
        if (++edges > MAX_EDGES || (access != null && !allowed.contains(access))) {
          return false;
        } else if (access == null && seen.add(edge.source())) {
          pending.add(edge.source());
        }
      }
    }
    return true;
  }
}
