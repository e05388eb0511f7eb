package dev.stride.core.analysis.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.DominatorTree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the branch conditions, assumptions and loop bounds that hold on entry to a block. */
public final class DominatingConditions {
  /** The limit on the dominators and enclosing regions that are visited. */
  private static final int MAX_STEPS = 48;

  private static final int MAX_CONDITIONS = 24;

  /** A fact that holds in the block. The values in it are not poison. */
  public sealed interface Guard {}

  /** States that a condition is true, or that it is false. */
  public record BranchGuard(Value condition, boolean holds) implements Guard {}

  /** States that all constraints of an {@code affine.if} hold, or that not all do. */
  public record AffineGuard(RegionFlow.Constrained constraints, boolean hold) implements Guard {}

  /** States that an induction variable is within its bounds. */
  public record BoundsGuard(NestedLoop.Counting loop) implements Guard {}

  private final LoopNest nest;
  private final List<Guard> found = new ArrayList<>();

  private DominatingConditions(LoopNest nest) {
    this.nest = nest;
  }

  /** Returns the facts that hold on entry to a block, the nearest first. */
  public static List<Guard> at(Block block, LoopNest nest) {
    DominatingConditions conditions = new DominatingConditions(nest);
    Block current = block;
    for (int step = 0;
        current != null && step < MAX_STEPS && conditions.found.size() < MAX_CONDITIONS;
        step++) {
      current =
          current == current.parent().entry()
              ? conditions.leaveRegion(current)
              : conditions.toDominator(current);
    }
    return conditions.found;
  }

  /** Returns the condition that an op assumes or asserts, or null for any other op. */
  static @Nullable Value assumedBy(Operation op) {
    if (Calls.is(op, Intrinsic.Family.ASSUME)) {
      return Calls.argument(op, 0);
    }
    return op.hasTrait(Trait.ASSUMPTION) ? op.operand(0) : null;
  }

  private @Nullable Block toDominator(Block block) {
    FlowGraph graph = block.parent().cfg();
    int parent = graph.dominators().idom(block.index());
    if (parent == DominatorTree.NONE) {
      return null;
    }
    Block dominator = graph.block(parent);
    ConditionalBranch branch = ConditionalBranch.of(dominator);
    if (branch != null
        && (branch.whenTrue() == block || branch.whenFalse() == block)
        && ConditionalBranch.edgeDominates(dominator, block)) {
      found.add(new BranchGuard(branch.condition(), branch.whenTrue() == block));
    }
    assume(dominator, condition -> true);
    return dominator;
  }

  private @Nullable Block leaveRegion(Block entry) {
    Operation owner = entry.parent().parentOp();
    if (owner.hasTrait(Trait.ISOLATED_FROM_ABOVE)
        || owner.kind() instanceof FunctionLike
        || !owner.isAttached()) {
      return null;
    }
    boolean isFirst = entry.parent() == owner.body();
    RegionFlow flow = RegionFlow.of(owner);
    if (flow instanceof RegionFlow.Conditional conditional) {
      found.add(new BranchGuard(conditional.condition(), isFirst));
    } else if (flow instanceof RegionFlow.Constrained constrained) {
      found.add(new AffineGuard(constrained, isFirst));
    } else if (flow instanceof RegionFlow.While && !isFirst) {
      found.add(new BranchGuard(owner.body().entry().terminator().operand(0), true));
    } else if (flow instanceof RegionFlow.Counted counted) {
      IntStream.range(0, Math.min(MAX_CONDITIONS, counted.dimensions().size()))
          .forEach(
              index -> found.add(new BoundsGuard(new NestedLoop.Counting(owner, counted, index))));
    }
    assume(owner.block(), assumption -> assumption.isBeforeInBlock(owner));
    return owner.block();
  }

  private void assume(Block block, Predicate<Operation> hasRun) {
    nest.assumptionsIn(block).stream()
        .limit(MAX_CONDITIONS)
        .filter(hasRun)
        .forEach(
            assumption -> found.add(new BranchGuard(requireNonNull(assumedBy(assumption)), true)));
  }
}
