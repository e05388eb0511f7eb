package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.loop.DominatingConditions;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the comparisons that hold on entry to a loop or a block, from dominating branches. */
final class LoopGuards {
  private static final int MAX_FACTS = 32;
  private static final int MAX_OPERAND_SIZE = 64;
  private static final int MAX_DEPTH = 4;

  private final ValueTable table;
  private final Block block;
  private final @Nullable NestedLoop scope;
  private final Predicate<SCEV> isAvailable;
  private final List<Fact> facts = new ArrayList<>();

  LoopGuards(ValueTable table, NestedLoop loop) {
    this(table, loop.header(), loop.parent(), side -> side.isInvariantIn(loop));
  }

  /** Collects the guards of a block. All values of the function must have their SCEVs by now. */
  LoopGuards(ValueTable table, Block block) {
    this(table, block, table.nest.loopOf(block), side -> true);
  }

  private LoopGuards(
      ValueTable table, Block block, @Nullable NestedLoop scope, Predicate<SCEV> isAvailable) {
    this.table = table;
    this.block = block;
    this.scope = scope;
    this.isAvailable = isAvailable;
  }

  Facts facts() {
    for (DominatingConditions.Guard premise : DominatingConditions.at(block, table.nest)) {
      if (premise instanceof DominatingConditions.BranchGuard branch) {
        addCondition(branch.condition(), branch.holds(), MAX_DEPTH);
      } else if (premise instanceof DominatingConditions.AffineGuard constraints) {
        addConstraints(constraints.constraints(), constraints.hold());
      } else {
        addCounter(((DominatingConditions.BoundsGuard) premise).loop());
      }
    }
    return new Facts(table.factory, facts);
  }

  private void add(@Nullable Fact fact) {
    if (fact != null
        && facts.size() < MAX_FACTS
        && isUsable(fact.left())
        && isUsable(fact.right())) {
      facts.add(fact);
    }
  }

  private boolean isUsable(SCEV side) {
    return side.size() <= MAX_OPERAND_SIZE && isAvailable.test(side);
  }

  private void addCondition(Value condition, boolean holds, int depth) {
    Formula formula = Formula.of(condition);
    LogicalOp logic = depth == 0 ? null : LogicalOp.of(formula);
    if (formula instanceof Formula.Comparison comparison) {
      Fact fact = table.factOf(comparison, scope);
      add((holds || fact == null) ? fact : fact.inverse());
    } else if (logic instanceof LogicalOp.Not not) {
      addCondition(not.operand(), !holds, depth - 1);
    } else if (logic instanceof LogicalOp.Junction junction && junction.isAnd() == holds) {
      addCondition(junction.left(), holds, depth - 1);
      addCondition(junction.right(), holds, depth - 1);
    }
  }

  private void addConstraints(RegionFlow.Constrained constrained, boolean hold) {
    List<AffineExpression> results = constrained.constraints().map().results();
    int count = (hold || results.size() == 1) ? Math.min(results.size(), MAX_FACTS) : 0;
    for (int index = 0; index < count; index++) {
      SCEV side = new AffineMapBuilder(table).of(results.get(index), constrained.constraints());
      if (side != null) {
        boolean isEquality = constrained.equalities().get(index);
        SCEV zero = table.factory.constant(side.width(), 0);
        Fact fact = new Fact(isEquality ? ICmpPredicate.EQ : ICmpPredicate.SGE, side, zero);
        add(hold ? fact : fact.inverse());
      }
    }
  }

  private void addCounter(NestedLoop.Counting counting) {
    RegionFlow.Dimension dimension = counting.dimension();
    SCEV lower = new AffineMapBuilder(table).of(dimension.lower());
    SCEV upper = new AffineMapBuilder(table).of(dimension.upper());
    if (lower != null && upper != null) {
      boolean signed = !dimension.unsigned();
      add(Fact.ordered(table.of(counting.counter()), upper, true, true, signed));
      add(Fact.ordered(lower, upper, true, true, signed));
      SCEV step = table.of(dimension.step());
      if (!step.isConstant()) {
        add(Fact.ordered(table.factory.constant(lower.width(), 0), step, true, true, signed));
      }
    }
  }
}
