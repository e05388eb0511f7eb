package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells which expressions are neither poison nor a division by zero, given that some others are
 * not.
 */
public final class PoisonAnalysis {
  private final SCEVFactory algebra;

  /** The nodes that are certainly read in computing those others. */
  private final Set<SCEV> read = new HashSet<>();

  public PoisonAnalysis(SCEVFactory algebra, List<SCEV> defined) {
    this.algebra = algebra;
    defined.forEach(this::add);
  }

  private void add(SCEV expression) {
    algebra.budget.tick();
    if (read.add(expression)) {
      switch (expression.kind()) {
        case ADD_REC, SEQUENTIAL_MINIMUM, CHOICE -> add(expression.operand(0));
        case FROZEN -> {}
        default -> expression.operands().forEach(this::add);
      }
    }
  }

  public boolean covers(SCEV expression) {
    algebra.budget.tick();
    if (read.contains(expression) || expression.is(Kind.FROZEN)) {
      return true;
    } else if (expression.is(Kind.UNKNOWN)) {
      return expression.given != null && expression.given.neverPoison();
    }
    return !hasRiskyDivisor(expression) && expression.operands().stream().allMatch(this::covers);
  }

  boolean mayDivideByZero(SCEV expression) {
    return expression.has(this::hasRiskyDivisor);
  }

  /** A divisor that is poison is as bad as 0. */
  private boolean hasRiskyDivisor(SCEV expression) {
    return expression.is(Kind.QUOTIENT)
        && !(algebra.hull(expression.operand(1), false).isPositive()
            && covers(expression.operand(1)));
  }

  /** An expression that is covered, and that equals this one wherever this one is defined. */
  public SCEV freeze(SCEV expression) {
    if (covers(expression)) {
      return expression;
    } else if (!expression.is(Kind.UNKNOWN) && !expression.is(Kind.QUOTIENT)) {
      return algebra.rebuild(expression, this::freeze);
    }
    SCEV frozen = algebra.nodes.of(Kind.FROZEN, expression.width(), List.of(expression), null);
    frozen.spelling = expression;
    return frozen;
  }
}
