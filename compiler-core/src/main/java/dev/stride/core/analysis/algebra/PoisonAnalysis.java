package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proves that SCEVs are defined (no poison, no division by zero), given that others are. */
public final class PoisonAnalysis {
  private final SCEVFactory algebra;

  /** The subexpressions that are always evaluated as part of the defined expressions. */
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

  /** Returns true for a udiv whose divisor may be 0 or poison. */
  private boolean hasRiskyDivisor(SCEV expression) {
    return expression.is(Kind.QUOTIENT)
        && !(algebra.hull(expression.operand(1), false).isPositive()
            && covers(expression.operand(1)));
  }

  /** Returns an expression that is always defined, and equals the given one where that is. */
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
