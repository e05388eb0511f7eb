package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.Affinator;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the step and the range of the induction variable and the iter_args of an scf.for. */
final class IterArgSteps {
  /** The step of one iter_arg may depend on the range of another, up to this depth. */
  private static final int MAX_DEPTH = 8;

  /** The step and the range of an integer iter_arg. Each is null if it is not known. */
  private record Induction(@Nullable Polynomial step, @Nullable Interval range) {}

  private final OffsetAffinator affinator;
  private final Budget budget;
  private final Map<ExtendedValue, Induction> inductions = new HashMap<>();
  private final Set<ExtendedValue> inProgress = new HashSet<>();

  IterArgSteps(OffsetAffinator affinator, Budget budget) {
    this.affinator = affinator;
    this.budget = budget;
  }

  private static Operation loopOf(BlockArgument argument) {
    return argument.owner().parent().parentOp();
  }

  /** Returns the lower bound, the upper bound or the step, with the loop's signedness. */
  private static ExtendedValue loopOperand(Operation loop, int index) {
    return new ExtendedValue(loop.operand(index), !Ops.has(loop, "unsignedCmp"));
  }

  /** Returns the value that an argument of the body has in the first iteration. */
  static Value initial(BlockArgument argument) {
    return loopOf(argument).operand(argument.argNumber() == 0 ? 0 : argument.argNumber() + 2);
  }

  /** Returns the elements that each iteration adds to a pointer, or null if they are unknown. */
  @Nullable Polynomial stepOfPointer(BlockArgument pointer) {
    AffineValue step = yieldedStep(pointer, ExtendedValue.of(pointer));
    return step == null ? null : step.polynomial();
  }

  /** Returns what each iteration adds to an integer, or null if that is unknown or may wrap. */
  @Nullable Polynomial stepOf(BlockArgument argument, ExtendedValue value) {
    if (argument.argNumber() > 0) {
      return inductionOf(argument, value).step;
    }
    Operation loop = loopOf(argument);
    boolean isExact =
        !value.isNarrow()
            || value.signed() == loopOperand(loop, 0).signed()
            || rangeOf(argument, value) != null;
    return isExact ? affinator.of(loopOperand(loop, 2)) : null;
  }

  @Nullable Interval rangeOf(BlockArgument argument, ExtendedValue value) {
    if (argument.argNumber() > 0) {
      return inductionOf(argument, value).range;
    }
    Operation loop = loopOf(argument);
    BigInteger lower = constant(loop, 0);
    BigInteger upper = constant(loop, 1);
    if (lower == null || upper == null) {
      return null;
    }
    BigInteger tripCount = tripCountOf(loop);
    BigInteger last =
        tripCount == null
            ? upper.subtract(BigInteger.ONE)
            : lower.add(
                tripCount.subtract(BigInteger.ONE).multiply(requireNonNull(constant(loop, 2))));
    Interval range = new Interval(lower, last.max(lower));
    return value.fullRange().contains(range) ? range : null;
  }

  /** Returns a bound or step if it is a constant. Folding it could ask for ranges in turn. */
  private static @Nullable BigInteger constant(Operation loop, int index) {
    if (loop.operand(index).constantValue() instanceof IntegerAttribute number) {
      return Ops.has(loop, "unsignedCmp") ? number.unsignedValue() : number.signedValue();
    }
    return null;
  }

  private static @Nullable BigInteger tripCountOf(Operation loop) {
    BigInteger lower = constant(loop, 0);
    BigInteger upper = constant(loop, 1);
    BigInteger step = constant(loop, 2);
    if (lower == null || upper == null || step == null || step.signum() <= 0) {
      return null;
    }
    BigInteger span = upper.subtract(lower).max(BigInteger.ZERO);
    return span.add(step).subtract(BigInteger.ONE).divide(step);
  }

  private Induction inductionOf(BlockArgument argument, ExtendedValue value) {
    Induction induction = inductions.get(value);
    if (induction == null && inProgress.size() < MAX_DEPTH && inProgress.add(value)) {
      induction = analyze(argument, value);
      inProgress.remove(value);
      inductions.put(value, induction);
    }
    return induction != null ? induction : new Induction(null, null);
  }

  private Induction analyze(BlockArgument argument, ExtendedValue value) {
    AffineValue step = yieldedStep(argument, value);
    if (step == null) {
      return new Induction(null, null);
    }
    // A step may be negative even for an unsigned value: adding 224 in 8 bits subtracts 32.
    BigInteger constant = step.polynomial().constant();
    Polynomial signedStep =
        step.polynomial()
            .plus(
                Polynomial.of(IntegerOperator.signed(constant, value.width()).subtract(constant)));
    for (Polynomial increment : List.of(signedStep, step.polynomial())) {
      Interval range = rangeWithStep(argument, value, increment);
      if (range != null && value.fullRange().contains(range)) {
        return new Induction(increment, range);
      }
    }
    if (!value.isNarrow() || signedStep.isZero()) {
      return new Induction(signedStep, null);
    }
    return new Induction(step.isExact() ? step.polynomial() : null, null);
  }

  /** Returns the range of an iter_arg with this step, or null if the trip count is unknown. */
  private @Nullable Interval rangeWithStep(
      BlockArgument argument, ExtendedValue value, Polynomial increment) {
    BigInteger tripCount = tripCountOf(loopOf(argument));
    if (tripCount == null) {
      return null;
    }
    Interval first = affinator.rangeOf(value.with(initial(argument)));
    Interval step = increment.range(symbol -> affinator.rangeOf((ExtendedValue) symbol));
    return first.plus(requireNonNull(step).times(tripCount).hull(Interval.ZERO));
  }

  /**
   * Returns what the body adds to an iter_arg before it yields it, or null if it yields anything
   * else. The result is exact if flags say that none of the operations on the way wraps.
   */
  private @Nullable AffineValue yieldedStep(BlockArgument argument, ExtendedValue value) {
    Value yielded = argument.owner().terminator().operand(argument.argNumber() - 1);
    YieldAffinator body = new YieldAffinator(argument, value);
    AffineValue next = body.dependents.of(yielded) ? body.get(value.with(yielded)) : null;
    return (next != null && next.polynomial().cofactorOf(value).equals(Polynomial.of(1)))
        ? next.with(next.polynomial().minus(Polynomial.variable(value)), next.isExact())
        : null;
  }

  /** Follows only what depends on one iter_arg, so that the step keeps its other operands whole. */
  private final class YieldAffinator extends Affinator {
    private final BlockArgument iterArg;
    private final ExtendedValue symbol;

    /** Tells whether a value is computed from the iter_arg by operations of the body. */
    private final MemoizedFunction<Value, Boolean> dependents =
        new MemoizedFunction<>(budget, this::operandsInBody, this::dependsOnIterArg);

    YieldAffinator(BlockArgument iterArg, ExtendedValue symbol) {
      super(budget, null);
      this.iterArg = iterArg;
      this.symbol = symbol;
    }

    private List<Value> operandsInBody(Value value) {
      Operation op = value.definingOp();
      return (op != null && op.block() == iterArg.owner()) ? op.operands() : List.of();
    }

    private boolean dependsOnIterArg(Value value) {
      return value == iterArg || operandsInBody(value).stream().anyMatch(dependents::of);
    }

    @Override
    protected @Nullable Formula formulaOf(Value value) {
      Formula formula = OffsetAffinator.arithmeticOf(value);
      return (formula != null && dependents.of(value)) ? formula : null;
    }

    /** Follows the chain from the iter_arg first, so that its operands are met in their order. */
    @Override
    protected List<ExtendedValue> operandsOf(ExtendedValue value) {
      List<ExtendedValue> operands = super.operandsOf(value);
      return (operands.isEmpty() || dependents.of(operands.get(0).value()))
          ? operands
          : List.of(operands.get(1), operands.get(0));
    }

    @Override
    protected @Nullable AffineValue symbol(ExtendedValue value) {
      if (value.value() == iterArg) {
        return AffineValue.exactly(Polynomial.variable(symbol));
      }
      return (value.value().type() instanceof IntegralType && !dependents.of(value.value()))
          ? AffineValue.exactly(affinator.shallow(value))
          : null;
    }

    @Override
    protected @Nullable AffineValue limit(AffineValue result) {
      if (Offsets.isWithinLimits(result.polynomial())) {
        return result;
      }
      // The iter_arg does not count as one of the terms of the step.
      Polynomial step =
          result.polynomial().filter((term, coefficient) -> !term.containsKey(symbol));
      Polynomial factor = result.polynomial().cofactorOf(symbol);
      return (Offsets.isWithinLimits(step) && Offsets.isWithinLimits(factor)) ? result : null;
    }
  }
}
