package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where allocas are sure to be alive, by their lifetime markers, like {@code
 * llvm::StackLifetime}. A dead alloca may share its memory with another, so nothing may store to
 * it.
 */
public final class StackLifetimes {
  /** A query gives up after this many edges, which keeps the total time linear. */
  private static final int MAX_EDGES = 1000;

  private final Budget budget;

  /** For each alloca, its last marker in each block that has one. */
  private final Map<Value, Map<Block, Operation>> lastMarkers = new HashMap<>();

  public StackLifetimes(Budget budget) {
    this.budget = budget;
  }

  /** Returns true if the allocas of a location are alive on every path to the end of a block. */
  public boolean isAliveAfter(MemoryLocation location, Block block) {
    return location.objects().stream()
        .allMatch(each -> !(each instanceof OpResult object) || isAliveAfter(object, block));
  }

  private boolean isAliveAfter(OpResult object, Block start) {
    Map<Block, Operation> markers = lastMarkers.computeIfAbsent(object, key -> markersOf(object));
    Set<Block> seen = new HashSet<>(List.of(start));
    Deque<Block> pending = new ArrayDeque<>(markers.isEmpty() ? Set.of() : seen);
    int edges = 0;
    while (!pending.isEmpty()) {
      Block block = pending.remove();
      Operation marker = markers.get(block);
      if (marker != null
          ? !Calls.is(marker, Intrinsic.Family.LIFETIME_START)
          : block == object.owner().block()) {
        return false;
      }
      for (BlockOperand edge = block.firstUse();
          marker == null && edge != null;
          edge = edge.nextUse()) {
        budget.tick();
        if (++edges > MAX_EDGES) {
          return false;
        } else if (seen.add(edge.source())) {
          pending.add(edge.source());
        }
      }
    }
    return true;
  }

  /** Looks only at direct uses, since the verifier requires a marker to name its alloca. */
  private Map<Block, Operation> markersOf(OpResult object) {
    Map<Block, Operation> markers = new HashMap<>();
    for (OpOperand use = object.firstUse(); use != null; use = use.nextUse()) {
      budget.tick();
      if (Calls.isLifetimeMarker(use.owner())) {
        markers.merge(
            use.owner().block(),
            use.owner(),
            (one, other) -> one.isBeforeInBlock(other) ? other : one);
      }
    }
    return markers;
  }
}
