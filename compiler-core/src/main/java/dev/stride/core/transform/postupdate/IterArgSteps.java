package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the variable of an {@code scf.for}, and the values that it carries, do from one iteration to
 * the next.
 */
final class IterArgSteps {
  /** The increment of one carried value may depend on the interval of another, this many deep. */
  private static final int DEEPEST = 8;

  private static final Split UNKNOWN = new Split(BigInteger.ZERO, Amount.ZERO, false, false);

  /**
   * A value as {@code factor * x + rest}, for one carried {@code x}.
   *
   * @param isPromised whether flags say that no step from {@code x} to it wraps
   */
  private record Split(BigInteger factor, Amount rest, boolean isPromised, boolean isLinear) {}

  /** {@code values} is null if only flags show that it does not wrap. */
  private record Progress(@Nullable Amount increment, @Nullable Interval values) {}

  private final Amounts amounts;
  private final Budget budget;
  private final Map<Atom, Progress> integers = new HashMap<>();
  private final Set<Atom> underWay = new HashSet<>();

  IterArgSteps(Amounts amounts, Budget budget) {
    this.amounts = amounts;
    this.budget = budget;
  }

  private static Operation loopOf(BlockArgument argument) {
    return argument.owner().region().owner();
  }

  /** A bound or the step, as the loop reads it. */
  private static Atom control(Operation loop, int index) {
    return new Atom(loop.operand(index), !Ops.has(loop, "unsignedCmp"));
  }

  /** What an argument of the body is in the first iteration. */
  static Value initial(BlockArgument argument) {
    return loopOf(argument).operand(argument.index() == 0 ? 0 : argument.index() + 2);
  }

  /** In elements; null unless the pointer is yielded with something added. */
  @Nullable Amount incrementOfPointer(BlockArgument pointer) {
    Split next = new Splits(pointer, true).next();
    return (next.isLinear && next.factor.equals(BigInteger.ONE)) ? next.rest : null;
  }

  /** Null unless the number that the atom stands for grows by exactly that. */
  @Nullable Amount incrementOf(BlockArgument argument, Atom atom) {
    if (argument.index() > 0) {
      return progressOf(argument, atom).increment;
    }
    Operation loop = loopOf(argument);
    boolean isExact =
        !atom.isNarrow()
            || atom.signed() == control(loop, 0).signed()
            || intervalOf(argument, atom) != null;
    return isExact ? amounts.of(control(loop, 2)) : null;
  }

  @Nullable Interval intervalOf(BlockArgument argument, Atom atom) {
    if (argument.index() > 0) {
      return progressOf(argument, atom).values;
    }
    Operation loop = loopOf(argument);
    BigInteger lower = constant(loop, 0);
    BigInteger upper = constant(loop, 1);
    if (lower == null || upper == null) {
      return null;
    }
    BigInteger trips = tripsOf(loop);
    BigInteger last =
        trips == null
            ? upper.subtract(BigInteger.ONE)
            : lower.add(trips.subtract(BigInteger.ONE).multiply(requireNonNull(constant(loop, 2))));
    Interval values = new Interval(lower, last.max(lower));
    return atom.window().contains(values) ? values : null;
  }

  /** It does not look through anything, since that may ask for intervals in turn. */
  private static @Nullable BigInteger constant(Operation loop, int index) {
    Value value = loop.operand(index);
    if (value.constantValue() instanceof IntegerAttribute number) {
      return Ops.has(loop, "unsignedCmp") ? number.unsignedValue() : number.signedValue();
    }
    return null;
  }

  private static @Nullable BigInteger tripsOf(Operation loop) {
    BigInteger lower = constant(loop, 0);
    BigInteger upper = constant(loop, 1);
    BigInteger step = constant(loop, 2);
    return (lower == null || upper == null || step == null || step.signum() <= 0)
        ? null
        : upper
            .subtract(lower)
            .add(step)
            .subtract(BigInteger.ONE)
            .divide(step)
            .max(BigInteger.ZERO);
  }

  private Progress progressOf(BlockArgument argument, Atom atom) {
    Progress progress = integers.get(atom);
    if (progress == null && underWay.size() < DEEPEST && underWay.add(atom)) {
      progress = work(argument, atom);
      underWay.remove(atom);
      integers.put(atom, progress);
    }
    return progress != null ? progress : new Progress(null, null);
  }

  private Progress work(BlockArgument argument, Atom atom) {
    Split next = new Splits(argument, atom.signed()).next();
    if (!next.isLinear || !next.factor.equals(BigInteger.ONE)) {
      return new Progress(null, null);
    }
    // A change is signed even where the value is not: adding 224 in 8 bits takes 32 away.
    BigInteger constant = next.rest.constant();
    Amount change =
        next.rest.plus(
            Amount.of(IntegerOperator.signed(constant, atom.width()).subtract(constant)));
    for (Amount increment : List.of(change, next.rest)) {
      Interval values = reach(argument, atom, increment);
      if (values != null && atom.window().contains(values)) {
        return new Progress(increment, values);
      }
    }
    if (!atom.isNarrow() || change.isZero()) {
      return new Progress(change, null);
    }
    return new Progress(next.isPromised ? next.rest : null, null);
  }

  /** The initial value and up to as many increments as the loop has iterations. */
  private @Nullable Interval reach(BlockArgument argument, Atom atom, Amount increment) {
    BigInteger trips = tripsOf(loopOf(argument));
    return trips == null
        ? null
        : amounts
            .intervalThrough(atom.with(initial(argument)))
            .plus(increment.over(amounts::intervalThrough).times(trips).hull(Interval.ZERO));
  }

  /** Splits the values of a loop's body by one carried value. */
  private final class Splits {
    private final BlockArgument carried;
    private final boolean signed;
    private final MemoizedFunction<Value, Boolean> involvement =
        new MemoizedFunction<>(budget, this::operandsOf, this::involves);
    private final MemoizedFunction<Value, Split> splits =
        new MemoizedFunction<>(budget, this::involvedOperandsOf, this::split);

    Splits(BlockArgument carried, boolean signed) {
      this.carried = carried;
      this.signed = signed;
    }

    Split next() {
      Value yielded = carried.owner().terminator().operand(carried.index() - 1);
      return involvement.of(yielded) ? splits.of(yielded) : UNKNOWN;
    }

    private List<Value> operandsOf(Value value) {
      Operation op = value.definingOp();
      return (op != null && op.block() == carried.owner()) ? op.operands() : List.of();
    }

    private List<Value> involvedOperandsOf(Value value) {
      return isLinear(value)
          ? operandsOf(value).stream().filter(involvement::of).toList()
          : List.of();
    }

    private boolean involves(Value value) {
      return value == carried || operandsOf(value).stream().anyMatch(involvement::of);
    }

    private static boolean isLinear(Value value) {
      return Values.definedBy(value, PtoDialect.ADD_POINTER) != null
          || (Formula.of(value) instanceof Formula.Binary binary
              && Amounts.isLinear(binary.operator()));
    }

    /** What does not involve the carried value is kept whole. */
    private Split operand(Value value) {
      if (involvement.of(value)) {
        return splits.of(value);
      }
      return value.type() instanceof IntegralType
          ? new Split(BigInteger.ZERO, amounts.whole(new Atom(value, signed)), true, true)
          : UNKNOWN;
    }

    private Split split(Value value) {
      if (value == carried) {
        return new Split(BigInteger.ONE, Amount.ZERO, true, true);
      } else if (!isLinear(value)) {
        return UNKNOWN;
      }
      Operation op = requireNonNull(value.definingOp());
      Split left = operand(op.operand(0));
      Split right = operand(op.operand(1));
      IntegerOperator operator =
          Formula.of(value) instanceof Formula.Binary binary
              ? binary.operator()
              : IntegerOperator.ADD;
      boolean isPromised =
          left.isPromised
              && right.isPromised
              && (op.flags() & (signed ? Flags.NSW : Flags.NUW)) != 0;
      Split result =
          (left.isLinear && right.isLinear) ? combine(operator, left, right, isPromised) : UNKNOWN;
      return (result.rest.isWithinLimits() && result.factor.bitLength() < Long.SIZE)
          ? result
          : UNKNOWN;
    }

    private static Split combine(
        IntegerOperator operator, Split left, Split right, boolean isPromised) {
      if (operator != IntegerOperator.MULTIPLY) {
        BigInteger sign =
            operator == IntegerOperator.ADD ? BigInteger.ONE : BigInteger.ONE.negate();
        return new Split(
            left.factor.add(right.factor.multiply(sign)),
            left.rest.plus(right.rest, sign),
            isPromised,
            true);
      }
      Split constant = isConstant(right) ? right : left;
      Split other = isConstant(right) ? left : right;
      return isConstant(constant)
          ? new Split(
              other.factor.multiply(constant.rest.constant()),
              other.rest.times(constant.rest),
              isPromised,
              true)
          : UNKNOWN;
    }

    private static boolean isConstant(Split split) {
      return split.factor.signum() == 0 && split.rest.isConstant();
    }
  }
}
