package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.ConstantRange;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Computes and caches the ranges and trailing zeros of SCEVs, assuming they are not poison. */
public final class SCEVRanges {
  private final SCEVFactory algebra;

  /** The nodes whose cached results may improve once the current loop is fully analysed. */
  private final List<SCEV> provisional = new ArrayList<>();

  private int unsettled = Integer.MAX_VALUE;

  SCEVRanges(SCEVFactory algebra) {
    this.algebra = algebra;
  }

  /** Sets what is known about an unknown, and drops its cached results. */
  public void give(SCEV unknown, UnknownFacts given) {
    unknown.given = given;
    unknown.bounds = null;
    unknown.trailingZeros = -1;
  }

  /** Runs an analysis of a loop, then drops the results cached meanwhile for its SCEVs. */
  public void provisionally(NestedLoop loop, Runnable work) {
    unsettled = loop.position();
    work.run();
    unsettled = Integer.MAX_VALUE;
    for (SCEV expression : provisional) {
      expression.bounds = null;
      expression.trailingZeros = -1;
      expression.flagsAreProved = false;
    }
    provisional.clear();
  }

  void noteResult(SCEV expression) {
    if (expression.position() >= unsettled) {
      provisional.add(expression);
    }
  }

  public ConstantIntRanges of(SCEV expression) {
    ConstantIntRanges bounds = expression.bounds;
    if (bounds == null) {
      bounds = compute(expression, this::of);
      expression.bounds = bounds;
      noteResult(expression);
    }
    return bounds;
  }

  /** Computes the ranges of a node from those that {@code operands} gives for its operands. */
  ConstantIntRanges compute(SCEV expression, Function<SCEV, ConstantIntRanges> operands) {
    algebra.budget.tick();
    int width = expression.width();
    ConstantIntRanges bounds =
        switch (expression.kind()) {
          case CONSTANT -> ConstantIntRanges.of(width, Interval.of(expression.number()));
          case VECTOR_SCALE ->
              ConstantIntRanges.of(width, new Interval(ONE, Interval.ofWidth(width, false).max()));
          case UNKNOWN ->
              expression.given == null ? ConstantIntRanges.full(width) : expression.given.bounds();
          case FROZEN -> ConstantIntRanges.full(width);
          case ADDRESS -> operands.apply(expression.operand(0));
          case TRUNCATE ->
              operands
                  .apply(expression.operand(0))
                  .map(range -> ConstantRange.of(width, range.span()));
          case ZERO_EXTEND, SIGN_EXTEND ->
              ConstantIntRanges.of(
                  width, operands.apply(expression.operand(0)).hull(expression.kind().isSigned()));
          case SUM, PRODUCT -> ofArithmetic(expression, operands);
          case QUOTIENT ->
              ofQuotient(
                  operands.apply(expression.operand(0)), operands.apply(expression.operand(1)));
          case ADD_REC ->
              expression.isAffine()
                  ? ofRecurrence(expression, operands)
                  : ConstantIntRanges.full(width);
          case CHOICE ->
              operands.apply(expression.operand(1)).or(ConstantIntRanges.of(width, Interval.ZERO));
          default -> ofExtreme(expression, operands);
        };
    return expression.isConstant() ? bounds : bounds.withTrailingZeros(trailingZeros(expression));
  }

  private static ConstantIntRanges ofArithmetic(
      SCEV expression, Function<SCEV, ConstantIntRanges> operands) {
    int width = expression.width();
    ConstantIntRanges bounds;
    if (expression.is(Kind.SUM)) {
      bounds = operands.apply(expression.operand(0));
      for (int index = 1; index < expression.operands().size() && !bounds.isFull(); index++) {
        bounds = bounds.plus(operands.apply(expression.operand(index)));
      }
    } else {
      bounds =
          ConstantIntRanges.of(width, unwrapped(expression, false, operands))
              .and(unwrapped(expression, true, operands));
    }
    for (boolean signed : NoWrapFlags.ORDERS) {
      if ((expression.flags & NoWrapFlags.of(signed)) != 0) {
        Interval exact = unwrapped(expression, signed, operands);
        bounds = bounds.and(exact.clamp(Interval.ofWidth(width, signed)));
      }
    }
    return bounds;
  }

  /** Returns the range that an add or a mul would have with unlimited precision. */
  static Interval unwrapped(
      SCEV expression, boolean signed, Function<SCEV, ConstantIntRanges> operands) {
    Interval total = operands.apply(expression.operand(0)).hull(signed);
    for (int index = 1; index < expression.operands().size(); index++) {
      Interval next = operands.apply(expression.operand(index)).hull(signed);
      total = expression.is(Kind.SUM) ? total.plus(next) : total.times(next);
    }
    return total;
  }

  private static ConstantIntRanges ofQuotient(
      ConstantIntRanges dividend, ConstantIntRanges divisor) {
    Interval top = dividend.hull(false);
    Interval bottom = divisor.hull(false);
    return ConstantIntRanges.of(
        dividend.width(),
        new Interval(
            top.min().divide(bottom.max().max(ONE)), top.max().divide(bottom.min().max(ONE))));
  }

  private static ConstantIntRanges ofExtreme(
      SCEV expression, Function<SCEV, ConstantIntRanges> operands) {
    boolean signed = expression.kind().isSigned();

    ConstantIntRanges any = operands.apply(expression.operand(0));
    Interval chosen = any.hull(signed);
    for (SCEV operand : expression.operands()) {
      ConstantIntRanges next = operands.apply(operand);
      any = any.or(next);
      chosen = chosen.extreme(next.hull(signed), expression.kind().isMaximum());
    }
    return any.and(chosen);
  }

  private ConstantIntRanges ofRecurrence(
      SCEV recurrence, Function<SCEV, ConstantIntRanges> operands) {
    int width = recurrence.width();
    ConstantIntRanges start = operands.apply(recurrence.start());
    ConstantIntRanges step = operands.apply(recurrence.step());
    Interval travel = travel(recurrence, step.hull(true));
    ConstantIntRanges bounds = start.map(range -> range.plus(travel));
    for (boolean signed : NoWrapFlags.ORDERS) {
      if ((recurrence.flags & NoWrapFlags.of(signed)) != 0) {
        Interval reach =
            start.hull(signed).plus(signed ? travel : travel(recurrence, step.hull(false)));
        bounds = bounds.and(reach.clamp(Interval.ofWidth(width, signed)));
      }
    }
    return bounds;
  }

  /** Returns the range of an addrec minus its start. An unknown count is taken as 2^width. */
  Interval travel(SCEV recurrence, Interval step) {
    LoopProperties iterations = algebra.iterations(recurrence.loop());
    BigInteger most = iterations == null ? null : iterations.most();
    return step.times(most != null ? most : ONE.shiftLeft(recurrence.width())).hull(Interval.ZERO);
  }

  /** Returns the number of low bits known to be 0, like LLVM's {@code getMinTrailingZeros}. */
  public int trailingZeros(SCEV expression) {
    if (expression.trailingZeros < 0) {
      expression.trailingZeros = Math.min(countZeros(expression), expression.width());
      noteResult(expression);
    }
    return expression.trailingZeros;
  }

  private int countZeros(SCEV expression) {
    return switch (expression.kind()) {
      case CONSTANT ->
          expression.number().signum() == 0
              ? expression.width()
              : expression.number().getLowestSetBit();
      case UNKNOWN -> expression.given == null ? 0 : expression.given.trailingZeros();
      case VECTOR_SCALE, QUOTIENT, FROZEN -> 0;
      case CHOICE -> trailingZeros(expression.operand(1));
      default -> {
        int zeros = trailingZeros(expression.operand(0));
        for (int index = 1; index < expression.operands().size(); index++) {
          int next = trailingZeros(expression.operand(index));
          zeros = expression.is(Kind.PRODUCT) ? zeros + next : Math.min(zeros, next);
        }
        yield zeros;
      }
    };
  }
}
