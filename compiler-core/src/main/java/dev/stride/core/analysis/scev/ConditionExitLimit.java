package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.ConditionalBranch;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes the limit of an exiting block that runs in every iteration, by decomposing its
 * condition, like LLVM's {@code computeExitLimitFromCond}.
 */
final class ConditionExitLimit {
  private static final int MAX_DEPTH = 6;

  private final ValueTable table;
  private final SCEVFactory factory;
  private final NestedLoop loop;
  private final Facts guards;
  private final Block block;

  /** The part that a subcondition plays in the exit. */
  private enum Role {
    /** It is the only condition of the exit. */
    SOLE,
    /** It is evaluated in every iteration that continues, but another may end the loop. */
    SHARED,
    /** It may be poison without making the branch undefined. */
    UNOBSERVED
  }

  ConditionExitLimit(ValueTable table, NestedLoop loop, Facts guards, Block block) {
    this.table = table;
    this.factory = table.factory;
    this.loop = loop;
    this.guards = guards;
    this.block = block;
  }

  ExitLimit count() {
    ConditionalBranch branch = ConditionalBranch.of(block);
    if (branch == null) {
      return block.terminator().kind() == SwitchOp.KIND
          ? ofSwitch(block.terminator())
          : ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
    }
    boolean continueIf = branch.whenTrue() == null || isInLoop(branch.whenTrue());
    ExitLimit count = ofCondition(branch.condition(), continueIf, Role.SOLE, MAX_DEPTH);
    return count.exact() != null
        ? count
        : computeExhaustively(branch.condition(), continueIf, count);
  }

  private boolean isInLoop(Block successor) {
    return loop.contains(table.nest.loopOf(successor));
  }

  private ExitLimit ofSwitch(Operation op) {
    int[] leaving =
        IntStream.range(0, op.numSuccessors())
            .filter(index -> !isInLoop(op.successor(index)))
            .toArray();
    if (leaving.length != 1 || leaving[0] == 0) {
      return ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
    }
    return ofComparison(ICmpPredicate.NE, op.operand(0), op.operand(leaving[0]), Role.SOLE);
  }

  private ExitLimit ofCondition(Value condition, boolean continueIf, Role role, int depth) {
    SCEV expr = table.of(condition);
    Formula formula = Formula.of(condition);
    LogicalOp logic = depth == 0 ? null : LogicalOp.of(formula);
    if (expr.isConstant()) {
      return expr.isConstant(continueIf ? 1 : 0)
          ? ExitLimit.NEVER
          : ExitLimit.exactly(factory.constant(1, 0), null, guards, factory);
    } else if (formula instanceof Formula.Comparison test) {
      ICmpPredicate stays = continueIf ? test.predicate() : test.predicate().inverse();
      return ofComparison(stays, test.left(), test.right(), role);
    } else if (logic instanceof LogicalOp.Not not) {
      return ofCondition(not.operand(), !continueIf, role, depth - 1);
    }
    return logic instanceof LogicalOp.Junction junction
        ? ofJunction(junction, continueIf, role, depth - 1)
        : ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
  }

  private ExitLimit ofJunction(
      LogicalOp.Junction junction, boolean continueIf, Role role, int depth) {
    boolean eitherEnds = junction.isAnd() == continueIf;
    Role part = (eitherEnds && role != Role.UNOBSERVED) ? Role.SHARED : Role.UNOBSERVED;
    ExitLimit left = ofCondition(junction.left(), continueIf, part, depth);
    ExitLimit right = ofCondition(junction.right(), continueIf, part, depth);
    if (eitherEnds) {
      return ExitLimit.earliest(List.of(left, right), junction.shortCircuits(), factory);
    }
    return (left.exact() != null && left.exact() == right.exact())
        ? left
        : ExitLimit.couldNotCompute(CouldNotCompute.JOINT_CONDITION);
  }

  private ExitLimit ofComparison(ICmpPredicate stays, Value left, Value right, Role role) {
    Fact fact = table.factOf(new Formula.Comparison(stays, left, right), table.nest.loopOf(block));
    if (fact == null) {
      return ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
    }
    boolean swaps = !fact.left().isAffineIn(loop) && !fact.right().isInvariantIn(loop);
    Value tested = swaps ? right : left;
    Fact oriented = swaps ? fact.swapped() : fact;
    int noWrap =
        (role != Role.UNOBSERVED && table.of(tested).isAffineIn(loop))
            ? table.get(tested).noWrap
            : 0;
    boolean isOnlyExit = role == Role.SOLE && loop.exiting().size() == 1;
    ExitLimit count = new CompareExitLimit(table, loop, guards, isOnlyExit).count(oriented, noWrap);
    return (count.constantMax() == null && isShiftRecurrence(tested) && failsAtZero(oriented))
        ? ExitLimit.atMost(
            factory.constant(fact.left().width(), fact.left().width()), CouldNotCompute.NO_COUNTER)
        : count;
  }

  /** Returns true if a value is shifted or divided in each iteration, and so reaches 0. */
  private boolean isShiftRecurrence(Value value) {
    Value carried = Formula.of(value) instanceof Formula.Binary binary ? binary.left() : value;
    if (!(carried instanceof LocalValue local)
        || !(table.merges.of(local) instanceof Merge.Carried merge)
        || merge.loop() != loop
        || (value != carried && value != merge.next())
        || !(Formula.of(merge.next()) instanceof Formula.Binary step)
        || step.left() != carried) {
      return false;
    }
    BigInteger min = factory.range(table.of(step.right()), false).min();
    return switch (step.operator()) {
      case SHL, LSHR -> min.signum() > 0;
      case ASHR ->
          min.signum() > 0 && guards.range(table.of(merge.initial()), true).isNonNegative();
      case UDIV -> min.compareTo(ONE) > 0;
      default -> false;
    };
  }

  private boolean failsAtZero(Fact stays) {
    if (!stays.right().isInvariantIn(loop)) {
      return false;
    }
    SCEV zero = factory.constant(stays.left().width(), 0);
    return guards.imply(new Fact(stays.predicate().inverse(), zero, stays.right()));
  }

  private ExitLimit computeExhaustively(Value condition, boolean continueIf, ExitLimit otherwise) {
    ConstantEvolution evolution = new ConstantEvolution(table, loop);
    for (int iteration = 0; iteration <= ConstantEvolution.MAX_ITERATIONS; iteration++) {
      BigInteger expr = evolution.valueIn(condition, iteration);
      if (expr == null) {
        break;
      } else if ((expr.signum() != 0) != continueIf) {
        return ExitLimit.exactly(factory.constant(Integer.SIZE, iteration), null, guards, factory);
      }
    }
    return otherwise;
  }
}
