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
  private static final int DEEPEST = 6;

  private final ValueTable table;
  private final SCEVFactory algebra;
  private final NestedLoop loop;
  private final Facts guards;
  private final Block block;

  /** The part that a subcondition plays in the exit. */
  private enum Role {
    /** It is the only condition of the exit. */
    DECIDES,
    /** It is evaluated in every iteration that continues, but another may end the loop. */
    SHARES,
    /** It may be poison without making the branch undefined. */
    UNREAD
  }

  ConditionExitLimit(ValueTable table, NestedLoop loop, Facts guards, Block block) {
    this.table = table;
    this.algebra = table.algebra;
    this.loop = loop;
    this.guards = guards;
    this.block = block;
  }

  ExitLimit count() {
    ConditionalBranch branch = ConditionalBranch.ending(block);
    if (branch == null) {
      return block.terminator().kind() == SwitchOp.KIND
          ? ofSwitch(block.terminator())
          : ExitLimit.unknown(CouldNotCompute.NO_COUNTER);
    }
    boolean staysIf = branch.whenTrue() == null || stays(branch.whenTrue());
    ExitLimit count = ofCondition(branch.condition(), staysIf, Role.DECIDES, DEEPEST);
    return count.exact() != null ? count : simulated(branch.condition(), staysIf, count);
  }

  private boolean stays(Block successor) {
    return loop.contains(table.nest.loopOf(successor));
  }

  private ExitLimit ofSwitch(Operation op) {
    int[] leaving =
        IntStream.range(0, op.successorCount())
            .filter(index -> !stays(op.successor(index)))
            .toArray();
    if (leaving.length != 1 || leaving[0] == 0) {
      return ExitLimit.unknown(CouldNotCompute.NO_COUNTER);
    }
    return ofComparison(ICmpPredicate.NE, op.operand(0), op.operand(leaving[0]), Role.DECIDES);
  }

  private ExitLimit ofCondition(Value condition, boolean staysIf, Role role, int depth) {
    SCEV truth = table.of(condition);
    Formula formula = Formula.of(condition);
    LogicalOp logic = depth == 0 ? null : LogicalOp.of(formula);
    if (truth.isConstant()) {
      return truth.isConstant(staysIf ? 1 : 0)
          ? ExitLimit.NEVER
          : ExitLimit.exactly(algebra.constant(1, 0), null, guards, algebra);
    } else if (formula instanceof Formula.Comparison test) {
      ICmpPredicate stays = staysIf ? test.condition() : test.condition().inverse();
      return ofComparison(stays, test.left(), test.right(), role);
    } else if (logic instanceof LogicalOp.Not not) {
      return ofCondition(not.operand(), !staysIf, role, depth - 1);
    }
    return logic instanceof LogicalOp.Junction junction
        ? ofJunction(junction, staysIf, role, depth - 1)
        : ExitLimit.unknown(CouldNotCompute.NO_COUNTER);
  }

  private ExitLimit ofJunction(LogicalOp.Junction junction, boolean staysIf, Role role, int depth) {
    boolean eitherEnds = junction.isAnd() == staysIf;
    Role part = (eitherEnds && role != Role.UNREAD) ? Role.SHARES : Role.UNREAD;
    ExitLimit left = ofCondition(junction.left(), staysIf, part, depth);
    ExitLimit right = ofCondition(junction.right(), staysIf, part, depth);
    if (eitherEnds) {
      return ExitLimit.earliest(List.of(left, right), junction.shortCircuits(), algebra);
    }
    return (left.exact() != null && left.exact() == right.exact())
        ? left
        : ExitLimit.unknown(CouldNotCompute.JOINT_CONDITION);
  }

  private ExitLimit ofComparison(ICmpPredicate stays, Value left, Value right, Role role) {
    Fact fact = table.factOf(new Formula.Comparison(stays, left, right), table.nest.loopOf(block));
    if (fact == null) {
      return ExitLimit.unknown(CouldNotCompute.NO_COUNTER);
    }
    boolean swaps = !fact.left().isAffineIn(loop) && !fact.right().precedes(loop);
    Value tested = swaps ? right : left;
    Fact oriented = swaps ? fact.swapped() : fact;
    int promise =
        (role != Role.UNREAD && table.of(tested).isAffineIn(loop)) ? table.get(tested).promise : 0;
    boolean decides = role == Role.DECIDES && loop.exiting().size() == 1;
    ExitLimit count = new CompareExitLimit(table, loop, guards, decides).count(oriented, promise);
    return (count.most() == null && dwindles(tested) && failsAtZero(oriented))
        ? ExitLimit.atMost(
            algebra.constant(fact.left().width(), fact.left().width()), CouldNotCompute.NO_COUNTER)
        : count;
  }

  /** Returns true if a value is shifted or divided in each iteration, and so reaches 0. */
  private boolean dwindles(Value value) {
    Value carried = Formula.of(value) instanceof Formula.Binary binary ? binary.left() : value;
    if (!(carried instanceof LocalValue local)
        || !(table.merges.of(local) instanceof Merge.Carried merge)
        || merge.loop() != loop
        || (value != carried && value != merge.next())
        || !(Formula.of(merge.next()) instanceof Formula.Binary step)
        || step.left() != carried) {
      return false;
    }
    BigInteger least = algebra.hull(table.of(step.right()), false).min();
    return switch (step.operator()) {
      case SHIFT_LEFT, UNSIGNED_SHIFT_RIGHT -> least.signum() > 0;
      case SIGNED_SHIFT_RIGHT ->
          least.signum() > 0 && guards.hull(table.of(merge.initial()), true).isNonNegative();
      case UNSIGNED_DIVIDE -> least.compareTo(ONE) > 0;
      default -> false;
    };
  }

  private boolean failsAtZero(Fact stays) {
    if (!stays.right().precedes(loop)) {
      return false;
    }
    SCEV zero = algebra.constant(stays.left().width(), 0);
    return guards.imply(new Fact(stays.condition().inverse(), zero, stays.right()));
  }

  private ExitLimit simulated(Value condition, boolean staysIf, ExitLimit otherwise) {
    ConstantEvolution simulation = new ConstantEvolution(table, loop);
    for (int iteration = 0; iteration <= ConstantEvolution.MOST_ITERATIONS; iteration++) {
      BigInteger truth = simulation.valueIn(condition, iteration);
      if (truth == null) {
        break;
      } else if ((truth.signum() != 0) != staysIf) {
        return ExitLimit.exactly(algebra.constant(Integer.SIZE, iteration), null, guards, algebra);
      }
    }
    return otherwise;
  }
}
