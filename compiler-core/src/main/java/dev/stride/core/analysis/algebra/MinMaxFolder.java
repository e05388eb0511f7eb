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
record MinMaxFolder(SCEVFactory algebra, Kind kind) {
  /** With more operands than this, only the constants are tested for redundancy. */
  private static final int MOST_COMPARED = 8;

  SCEV fold(List<SCEV> given) {
    Set<SCEV> distinct = new LinkedHashSet<>();
    given.forEach(each -> distinct.addAll(each.flatten(kind)));
    List<SCEV> operands = new ArrayList<>(distinct);
    if (kind == Kind.SEQUENTIAL_MINIMUM) {
      return inSequence(operands);
    }
    for (int index = operands.size() - 1; index >= 0; index--) {
      SCEV candidate = operands.get(index);
      boolean isCompared = operands.size() <= MOST_COMPARED || candidate.isConstant();
      if (isCompared
          && operands.stream().anyMatch(other -> other != candidate && beats(other, candidate))) {
        operands.remove(index);
      }
    }
    SCEV choice =
        (kind == Kind.UNSIGNED_MINIMUM && operands.size() == 2) ? asChoice(operands) : null;
    return choice != null ? choice : algebra.nodes.of(kind, operands);
  }

  private @Nullable SCEV asChoice(List<SCEV> pair) {
    SelectFolder choices = new SelectFolder(algebra);
    SCEV choice = choices.ofMinimum(pair.get(0), pair.get(1));
    return choice != null ? choice : choices.ofMinimum(pair.get(1), pair.get(0));
  }

  private boolean beats(SCEV winner, SCEV loser) {
    return kind.isMaximum() ? isAtMost(loser, winner) : isAtMost(winner, loser);
  }

  /** Proves {@code left <= right} by ranges, or as non-wrapping offsets from one value. */
  private boolean isAtMost(SCEV left, SCEV right) {
    boolean signed = kind.isSigned();
    return algebra.hull(left, signed).max().compareTo(algebra.hull(right, signed).min()) <= 0
        || (withoutOffset(left) == withoutOffset(right)
            && offsetOf(left).compareTo(offsetOf(right)) <= 0);
  }

  private boolean hasOffset(SCEV expression) {
    return expression.isBinaryWithConstant(Kind.SUM)
        && algebra.wraps().has(expression, NoWrapFlags.of(kind.isSigned()));
  }

  private SCEV withoutOffset(SCEV expression) {
    return hasOffset(expression) ? expression.operand(1) : expression;
  }

  private BigInteger offsetOf(SCEV expression) {
    return hasOffset(expression) ? expression.operand(0).number(kind.isSigned()) : ZERO;
  }

  private SCEV inSequence(List<SCEV> operands) {
    SCEV choice =
        operands.size() == 2
            ? new SelectFolder(algebra).ofMinimum(operands.get(0), operands.get(1))
            : null;
    if (choice != null) {
      return choice;
    }
    List<SCEV> kept = new ArrayList<>();
    for (SCEV operand : operands) {
      SCEV previous = kept.isEmpty() ? null : kept.get(kept.size() - 1);
      if (previous != null && mayReadEarly(previous, operand)) {
        kept.set(kept.size() - 1, algebra.extreme(Kind.UNSIGNED_MINIMUM, previous, operand));
      } else if (previous == null || !isAtMost(previous, operand)) {
        kept.add(operand);
      }
    }
    return algebra.nodes.of(kind, kept);
  }

  private boolean mayReadEarly(SCEV previous, SCEV operand) {
    PoisonAnalysis defined = new PoisonAnalysis(algebra, List.of(previous));
    return !defined.mayDivideByZero(operand)
        && (algebra.hull(previous, false).isPositive() || defined.covers(operand));
  }
}
