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
  private final SCEVFactory factory;

  /** The nodes whose cached results may improve once the current loop is fully analysed. */
  private final List<SCEV> provisional = new ArrayList<>();

  private int provisionalFrom = Integer.MAX_VALUE;

  SCEVRanges(SCEVFactory factory) {
    this.factory = factory;
  }

  /** Sets what is known about an unknown, and drops its cached results. */
  public void setFacts(SCEV unknown, UnknownFacts facts) {
    unknown.facts = facts;
    unknown.ranges = null;
    unknown.trailingZeros = -1;
  }

  /** Runs an analysis of a loop, then drops the results cached meanwhile for its SCEVs. */
  public void provisionally(NestedLoop loop, Runnable work) {
    provisionalFrom = loop.position();
    work.run();
    provisionalFrom = Integer.MAX_VALUE;
    for (SCEV expr : provisional) {
      expr.ranges = null;
      expr.trailingZeros = -1;
      expr.flagsAreProved = false;
    }
    provisional.clear();
  }

  void noteCached(SCEV expr) {
    if (expr.position() >= provisionalFrom) {
      provisional.add(expr);
    }
  }

  public ConstantIntRanges of(SCEV expr) {
    ConstantIntRanges ranges = expr.ranges;
    if (ranges == null) {
      ranges = compute(expr, this::of);
      expr.ranges = ranges;
      noteCached(expr);
    }
    return ranges;
  }

  /** Computes the ranges of a node from those that {@code operands} gives for its operands. */
  ConstantIntRanges compute(SCEV expr, Function<SCEV, ConstantIntRanges> operands) {
    factory.budget.tick();
    int width = expr.width();
    ConstantIntRanges ranges =
        switch (expr.kind()) {
          case CONSTANT -> ConstantIntRanges.of(width, Interval.of(expr.number()));
          case VSCALE ->
              ConstantIntRanges.of(width, new Interval(ONE, Interval.ofWidth(width, false).max()));
          case UNKNOWN -> expr.facts == null ? ConstantIntRanges.full(width) : expr.facts.ranges();
          case FREEZE -> ConstantIntRanges.full(width);
          case PTR_TO_INT -> operands.apply(expr.operand(0));
          case TRUNCATE ->
              operands.apply(expr.operand(0)).map(range -> ConstantRange.of(width, range.span()));
          case ZERO_EXTEND, SIGN_EXTEND ->
              ConstantIntRanges.of(
                  width, operands.apply(expr.operand(0)).hull(expr.kind().isSigned()));
          case ADD, MUL -> ofArithmetic(expr, operands);
          case UDIV -> ofUDiv(operands.apply(expr.operand(0)), operands.apply(expr.operand(1)));
          case ADD_REC ->
              expr.isAffine() ? ofAddRec(expr, operands) : ConstantIntRanges.full(width);
          case SELECT ->
              operands.apply(expr.operand(1)).union(ConstantIntRanges.of(width, Interval.ZERO));
          default -> ofMinMax(expr, operands);
        };
    return expr.isConstant() ? ranges : ranges.withTrailingZeros(trailingZeros(expr));
  }

  private static ConstantIntRanges ofArithmetic(
      SCEV expr, Function<SCEV, ConstantIntRanges> operands) {
    int width = expr.width();
    ConstantIntRanges ranges;
    if (expr.is(Kind.ADD)) {
      ranges = operands.apply(expr.operand(0));
      for (int index = 1; index < expr.operands().size() && !ranges.isFull(); index++) {
        ranges = ranges.plus(operands.apply(expr.operand(index)));
      }
    } else {
      ranges =
          ConstantIntRanges.of(width, unwrapped(expr, false, operands))
              .intersect(unwrapped(expr, true, operands));
    }
    for (boolean signed : NoWrapFlags.SIGNEDNESS) {
      if ((expr.flags & NoWrapFlags.of(signed)) != 0) {
        Interval exact = unwrapped(expr, signed, operands);
        ranges = ranges.intersect(exact.clamp(Interval.ofWidth(width, signed)));
      }
    }
    return ranges;
  }

  /** Returns the range that an add or a mul would have with unlimited precision. */
  static Interval unwrapped(SCEV expr, boolean signed, Function<SCEV, ConstantIntRanges> operands) {
    Interval total = operands.apply(expr.operand(0)).hull(signed);
    for (int index = 1; index < expr.operands().size(); index++) {
      Interval next = operands.apply(expr.operand(index)).hull(signed);
      total = expr.is(Kind.ADD) ? total.plus(next) : total.times(next);
    }
    return total;
  }

  private static ConstantIntRanges ofUDiv(ConstantIntRanges dividend, ConstantIntRanges divisor) {
    Interval top = dividend.hull(false);
    Interval bottom = divisor.hull(false);
    return ConstantIntRanges.of(
        dividend.width(),
        new Interval(
            top.min().divide(bottom.max().max(ONE)), top.max().divide(bottom.min().max(ONE))));
  }

  private static ConstantIntRanges ofMinMax(SCEV expr, Function<SCEV, ConstantIntRanges> operands) {
    boolean signed = expr.kind().isSigned();
    ConstantIntRanges any = operands.apply(expr.operand(0));
    Interval chosen = any.hull(signed);
    for (SCEV operand : expr.operands()) {
      ConstantIntRanges next = operands.apply(operand);
      any = any.union(next);
      chosen = chosen.minMax(next.hull(signed), expr.kind().isMax());
    }
    return any.intersect(chosen);
  }

  private ConstantIntRanges ofAddRec(SCEV addRec, Function<SCEV, ConstantIntRanges> operands) {
    int width = addRec.width();
    ConstantIntRanges start = operands.apply(addRec.start());
    ConstantIntRanges step = operands.apply(addRec.step());
    Interval offsets = offsetRange(addRec, step.hull(true));
    ConstantIntRanges ranges = start.map(range -> range.plus(offsets));
    for (boolean signed : NoWrapFlags.SIGNEDNESS) {
      if ((addRec.flags & NoWrapFlags.of(signed)) != 0) {
        Interval reach =
            start.hull(signed).plus(signed ? offsets : offsetRange(addRec, step.hull(false)));
        ranges = ranges.intersect(reach.clamp(Interval.ofWidth(width, signed)));
      }
    }
    return ranges;
  }

  /** Returns the range of an addrec minus its start. An unknown count is taken as 2^width. */
  Interval offsetRange(SCEV addRec, Interval step) {
    LoopProperties properties = factory.loopProperties(addRec.loop());
    BigInteger max = properties == null ? null : properties.constantMax();
    return step.times(max != null ? max : ONE.shiftLeft(addRec.width())).hull(Interval.ZERO);
  }

  /** Returns the number of low bits known to be 0, like LLVM's {@code getMinTrailingZeros}. */
  public int trailingZeros(SCEV expr) {
    if (expr.trailingZeros < 0) {
      expr.trailingZeros = Math.min(countZeros(expr), expr.width());
      noteCached(expr);
    }
    return expr.trailingZeros;
  }

  private int countZeros(SCEV expr) {
    return switch (expr.kind()) {
      case CONSTANT -> expr.number().signum() == 0 ? expr.width() : expr.number().getLowestSetBit();
      case UNKNOWN -> expr.facts == null ? 0 : expr.facts.trailingZeros();
      case VSCALE, UDIV, FREEZE -> 0;
      case SELECT -> trailingZeros(expr.operand(1));
      default -> {
        int zeros = trailingZeros(expr.operand(0));
        for (int index = 1; index < expr.operands().size(); index++) {
          int next = trailingZeros(expr.operand(index));
          zeros = expr.is(Kind.MUL) ? zeros + next : Math.min(zeros, next);
        }
        yield zeros;
      }
    };
  }
}
