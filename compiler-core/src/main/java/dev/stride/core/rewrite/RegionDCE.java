package dev.stride.core.rewrite;

import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Erases unreachable blocks, and block arguments and operations that only keep each other alive,
 * like MLIR's {@code eraseUnreachableBlocks} and {@code runRegionDCE}.
 */
final class RegionDCE {
  private final Rewriter rewriter;
  private final BitSet live = new BitSet();
  private final Deque<Value> pending = new ArrayDeque<>();
  private final Map<Operation, List<List<Value>>> forwarded = new HashMap<>();
  private int erased;

  private RegionDCE(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  /** Erases the unreachable blocks at any depth in {@code scope}, and returns their number. */
  static int eraseUnreachableBlocks(Operation scope, Rewriter rewriter) {
    int[] count = {0};
    for (Region region : scope.regions()) {
      count[0] += eraseUnreachable(region, rewriter);
      region.forEachOperation(
          op -> count[0] += op.regions().isEmpty() ? 0 : eraseUnreachableBlocks(op, rewriter));
    }
    return count[0];
  }

  private static int eraseUnreachable(Region region, Rewriter rewriter) {
    List<Block> unreachable = new ArrayList<>();
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      if (!Dominance.isReachable(block)) {
        if (hasAddress(block)) {
          return 0;
        }
        unreachable.add(block);
      }
    }
    unreachable.forEach(rewriter::erase);
    return unreachable.size();
  }

  private static boolean hasAddress(Block block) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      if (op.hasTrait(Trait.PINS_BLOCK)) {
        return true;
      }
    }
    return false;
  }

  /** Erases dead operations and block arguments, and returns their number. */
  static int eraseDeadValues(Operation scope, Rewriter rewriter) {
    RegionDCE dce = new RegionDCE(rewriter);
    dce.markInside(scope);
    while (!dce.pending.isEmpty()) {
      dce.propagate(dce.pending.pop());
    }
    dce.sweep(scope);
    return dce.erased;
  }

  private void markInside(Operation owner) {
    for (int index = 0; index < owner.regions().size(); index++) {
      owner.regions().get(index).forEachOperation(this::markIfNeeded);
    }
  }

  private void markIfNeeded(Operation op) {
    if (!op.kind().wouldBeTriviallyDead(op)) {
      mark(op);
    }
  }

  private void mark(Operation op) {
    if (live.get(op.id())) {
      return;
    }
    live.set(op.id());
    if (op.numSuccessors() > 0 && op.kind() instanceof BranchOpInterface) {
      SuccessorOperands.ownOperands(op).forEach(this::mark);
    } else {
      op.operands().forEach(this::mark);
      // Where it is unknown which operand goes to which argument, all of them stay.
      for (int index = 0; index < op.numSuccessors(); index++) {
        op.successor(index).arguments().forEach(this::mark);
      }
    }
    markInside(op);
  }

  private void mark(Value value) {
    if (!live.get(value.id())) {
      live.set(value.id());
      pending.push(value);
    }
  }

  private void propagate(Value value) {
    rewriter.context().budget().tick();
    if (value instanceof OpResult result) {
      mark(result.owner());
    } else if (value instanceof BlockArgument argument) {
      for (BlockOperand edge = argument.owner().firstUse(); edge != null; edge = edge.nextUse()) {
        if (edge.owner().kind() instanceof BranchOpInterface) {
          List<List<Value>> operands =
              forwarded.computeIfAbsent(edge.owner(), BranchOpInterface::forwarded);
          mark(operands.get(edge.operandNumber()).get(argument.argNumber()));
        }
      }
    }
  }

  private void sweep(Operation owner) {
    for (Region region : owner.regions()) {
      region.forEachOperation(this::sweepOne);
      for (Block block = region.isEmpty() ? null : region.entry().nextNode();
          block != null;
          block = block.nextNode()) {
        BitSet dead = new BitSet();
        block
            .arguments()
            .forEach(argument -> dead.set(argument.argNumber(), !live.get(argument.id())));
        Block target = block;
        if (!dead.isEmpty()) {
          rewriter.modify(() -> target.eraseArguments(dead));
          erased += dead.cardinality();
        }
      }
    }
  }

  private void sweepOne(Operation op) {
    if (!live.get(op.id())) {
      rewriter.discard(op);
      erased++;
    } else if (op.numSuccessors() > 0 && op.kind() instanceof BranchOpInterface) {
      dropDeadOperands(op);
    } else if (!op.regions().isEmpty()) {
      sweep(op);
    }
  }

  private void dropDeadOperands(Operation branch) {
    List<List<Value>> all = BranchOpInterface.forwarded(branch);
    List<List<Value>> kept = new ArrayList<>();
    for (int index = 0; index < all.size(); index++) {
      List<Value> passed = all.get(index);
      kept.add(
          branch.successor(index).arguments().stream()
              .filter(each -> live.get(each.id()))
              .map(each -> passed.get(each.argNumber()))
              .toList());
    }
    if (!kept.equals(all)) {
      rewriter.modify(branch, () -> SuccessorOperands.setForwarded(branch, kept));
    }
  }
}
