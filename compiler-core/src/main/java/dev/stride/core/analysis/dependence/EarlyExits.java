package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the loops that may end before their counters say so, as with {@code break}. */
public final class EarlyExits {
  private EarlyExits() {}

  /** Returns true if a loop has several exits, or one that tests more than its counters. */
  public static boolean in(NestedLoop loop, ScalarEvolution scev) {
    List<Block> exiting = loop.exiting();
    if (exiting.size() != 1 || scev.backedgeTakenInfo(loop).exact() != null) {
      return exiting.size() > 1;
    }
    Operation exit = exiting.get(0).terminator();
    Deque<Value> pending = new ArrayDeque<>(exit.operands(0, Math.min(1, exit.numOperands())));
    Set<Value> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      scev.factory().budget().tick();
      Value value = pending.remove();
      if (value instanceof LocalValue local
          && loop.contains(scev.nest().loopOf(local.parentBlock()))
          && seen.add(value)) {
        Formula formula = Formula.of(value);
        if (formula != null) {
          pending.addAll(formula.inputs());
        } else if (value.constantValue() == null
            && (!scev.isSCEVable(value) || scev.isUnknown(value))) {
          return true;
        }
      }
    }
    return false;
  }
}
