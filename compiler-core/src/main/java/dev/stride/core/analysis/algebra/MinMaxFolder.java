package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds smin, smax, umin, umax and umin_seq. */
record MinMaxFolder(SCEVFactory factory, Kind kind) {
  /** With more operands than this, only the constants are tested for redundancy. */
  private static final int MAX_COMPARED = 8;

  SCEV fold(List<SCEV> inputs) {
    Set<SCEV> distinct = new LinkedHashSet<>();
    inputs.forEach(each -> distinct.addAll(each.flatten(kind)));
    List<SCEV> operands = new ArrayList<>(distinct);
    if (kind == Kind.UMIN_SEQ) {
      return foldSequential(operands);
    }
    for (int index = operands.size() - 1; index >= 0; index--) {
      SCEV candidate = operands.get(index);
      boolean isCompared = operands.size() <= MAX_COMPARED || candidate.isConstant();
      if (isCompared
          && operands.stream()
              .anyMatch(other -> other != candidate && subsumes(other, candidate))) {
        operands.remove(index);
      }
    }
    SCEV select = (kind == Kind.UMIN && operands.size() == 2) ? asSelect(operands) : null;
    return select != null ? select : factory.interner.of(kind, operands);
  }

  private @Nullable SCEV asSelect(List<SCEV> pair) {
    SelectFolder selects = new SelectFolder(factory);
    SCEV select = selects.ofMinimum(pair.get(0), pair.get(1));
    return select != null ? select : selects.ofMinimum(pair.get(1), pair.get(0));
  }

  private boolean subsumes(SCEV winner, SCEV loser) {
    return kind.isMax() ? isAtMost(loser, winner) : isAtMost(winner, loser);
  }

  /** Proves {@code left <= right} by ranges, or as non-wrapping offsets from one value. */
  private boolean isAtMost(SCEV left, SCEV right) {
    boolean signed = kind.isSigned();
    return factory.range(left, signed).max().compareTo(factory.range(right, signed).min()) <= 0
        || (withoutOffset(left) == withoutOffset(right)
            && offsetOf(left).compareTo(offsetOf(right)) <= 0);
  }

  private boolean hasOffset(SCEV expr) {
    return expr.isBinaryWithConstant(Kind.ADD)
        && factory.noWrap().has(expr, NoWrapFlags.of(kind.isSigned()));
  }

  private SCEV withoutOffset(SCEV expr) {
    return hasOffset(expr) ? expr.operand(1) : expr;
  }

  private BigInteger offsetOf(SCEV expr) {
    return hasOffset(expr) ? expr.operand(0).number(kind.isSigned()) : ZERO;
  }

  private SCEV foldSequential(List<SCEV> operands) {
    SCEV select =
        operands.size() == 2
            ? new SelectFolder(factory).ofMinimum(operands.get(0), operands.get(1))
            : null;
    if (select != null) {
      return select;
    }
    List<SCEV> kept = new ArrayList<>();
    for (SCEV operand : operands) {
      SCEV previous = kept.isEmpty() ? null : kept.get(kept.size() - 1);
      if (previous != null && isSafeToSpeculate(previous, operand)) {
        kept.set(kept.size() - 1, factory.minMaxExpr(Kind.UMIN, previous, operand));
      } else if (previous == null || !isAtMost(previous, operand)) {
        kept.add(operand);
      }
    }
    return factory.interner.of(kind, kept);
  }

  private boolean isSafeToSpeculate(SCEV previous, SCEV operand) {
    PoisonAnalysis defined = new PoisonAnalysis(factory, List.of(previous));
    return !defined.mayDivideByZero(operand)
        && (factory.range(previous, false).isPositive() || defined.isDefined(operand));
  }
}
