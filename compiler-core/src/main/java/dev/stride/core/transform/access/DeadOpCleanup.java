package dev.stride.core.transform.access;

import static dev.stride.core.analysis.access.SelectedAddresses.isIf;

import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.Rewriter;
import java.util.BitSet;
import java.util.List;

/**
 * Erases what rewriting accesses leaves behind: unused operations without effects, the unused
 * memrefs and pointers that ifs yield, and unused ifs that only read.
 */
final class DeadOpCleanup {
  static final String REMOVED = "removed";
  static final String RESULTS = "results-removed";

  private final PassContext context;
  private final Rewriter rewriter;
  private final BitSet released = new BitSet();
  private boolean erasesAll;

  DeadOpCleanup(PassContext context) {
    this.context = context;
    this.rewriter = context.rewriter();
  }

  /** Erases an operation whose results are unused, and records that its operands lost a use. */
  void erase(Operation op) {
    release(op);
    op.regions().forEach(region -> region.walk(this::release));
    rewriter.erase(op);
  }

  private void release(Operation op) {
    for (int index = 0; index < op.numOperands(); index++) {
      released.set(op.operand(index).id());
    }
  }

  /** Erases dead ifs, and the dead operations that lost a use through {@link #erase}. */
  void sweep(Operation function) {
    sweep(function.body());
  }

  /** Like {@link #sweep(Operation)}, but also erases operations that never had a use. */
  void sweepAll(Operation function) {
    erasesAll = true;
    sweep(function.body());
  }

  /** Walks backwards, so that users are erased before their operands are examined. */
  private void sweep(Region region) {
    List<Block> blocks = DominanceOrder.blocksOf(region);
    for (int index = blocks.size() - 1; index >= 0; index--) {
      for (Operation op = blocks.get(index).back(); op != null; ) {
        Operation previous = op.prevNode();
        context.ir().budget().tick();
        visit(op);
        op = previous;
      }
    }
  }

  private void visit(Operation op) {
    if (isDead(op)) {
      context.count(REMOVED, 1);
      erase(op);
    } else if (!op.regions().isEmpty() && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
      (isIf(op) ? withoutUnusedViews(op) : op).regions().forEach(this::sweep);
    }
  }

  private boolean isDead(Operation op) {
    if (op.hasUses()
        || !(erasesAll || isIf(op) || hasLostUse(op))
        || !op.kind().wouldBeTriviallyDead(op)) {
      return false;
    }
    return isIf(op) || op.kind().effects(op) == Effect.NONE;
  }

  private boolean hasLostUse(Operation op) {
    for (int index = 0; index < op.numResults(); index++) {
      if (released.get(op.result(index).id())) {
        return true;
      }
    }
    return false;
  }

  private Operation withoutUnusedViews(Operation op) {
    BitSet unused =
        RegionEdits.where(
            op.numResults(),
            index ->
                !op.result(index).hasUses()
                    && UnderlyingObjects.isAddress(op.result(index).type()));
    if (unused.isEmpty()) {
      return op;
    }
    context.count(RESULTS, unused.cardinality());
    for (Region arm : op.regions()) {
      release(arm.entry().terminator());
      RegionEdits.dropOperands(arm.entry().terminator(), unused, rewriter);
    }
    return RegionEdits.dropResults(op, unused, rewriter);
  }
}
