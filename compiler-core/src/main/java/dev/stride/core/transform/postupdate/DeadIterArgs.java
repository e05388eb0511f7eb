package dev.stride.core.transform.postupdate;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.RegionEdits;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Removes the iter_args of a loop that only feed themselves, and the arithmetic on them. */
final class DeadIterArgs {
  private final Operation loop;
  private final Block body;
  private final Set<Value> live = new HashSet<>();
  private final Deque<Value> pending = new ArrayDeque<>();

  private DeadIterArgs(Operation loop) {
    this.loop = loop;
    this.body = loop.body().entry();
  }

  static void remove(Operation loop, PostUpdateContext state) {
    DeadIterArgs search = new DeadIterArgs(loop);
    search.markRoots();
    while (!search.pending.isEmpty()) {
      state.context.ir().budget().tick();
      search.follow(search.pending.pop());
    }
    search.sweep(state);
  }

  private void markRoots() {
    for (Operation op = body.front(); op != null && op != body.back(); op = op.nextNode()) {
      if (!PostUpdateContext.isPure(op)) {
        markOperands(op);
        op.regions().forEach(region -> region.walk(this::markOperands));
      }
    }
    for (int index = 0; index < loop.numResults(); index++) {
      if (loop.result(index).hasUses()) {
        mark(body.arguments().get(index + 1));
      }
    }
  }

  private void markOperands(Operation op) {
    op.operands().forEach(this::mark);
  }

  private void mark(Value value) {
    if (value instanceof LocalValue local && local.parentBlock() == body && live.add(value)) {
      pending.push(value);
    }
  }

  private void follow(Value value) {
    if (value instanceof OpResult result) {
      markOperands(result.owner());
    } else if (value instanceof BlockArgument argument && argument.argNumber() > 0) {
      mark(body.terminator().operand(argument.argNumber() - 1));
    }
  }

  private void sweep(PostUpdateContext state) {
    BitSet dead =
        RegionEdits.where(
            loop.numResults(), index -> !live.contains(body.arguments().get(index + 1)));
    state.context.count(PostUpdateContext.ITER_ARGS_REMOVED, dead.cardinality());
    state.release(loop);
    state.release(body.terminator());
    RegionEdits.dropOperands(body.terminator(), dead, state.rewriter);
    RegionEdits.dropOperands(loop, RegionEdits.shifted(dead, 3), state.rewriter);
    for (Operation op = body.terminator().prevNode(); op != null; ) {
      Operation previous = op.prevNode();
      if (PostUpdateContext.isPure(op)
          && op.numResults() > 0
          && op.results().stream().noneMatch(live::contains)) {
        state.erase(op);
      }
      op = previous;
    }
    // The loop is edited in place, since cached polynomials may name its other results.
    body.eraseArguments(RegionEdits.shifted(dead, 1));
    loop.eraseResults(dead);
  }
}
