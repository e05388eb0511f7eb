package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proves that SCEVs are defined (no poison, no division by zero), given that others are. */
public final class PoisonAnalysis {
  private final SCEVFactory factory;

  /** The subexpressions that are always evaluated as part of the defined expressions. */
  private final Set<SCEV> evaluated = new HashSet<>();

  public PoisonAnalysis(SCEVFactory factory, List<SCEV> defined) {
    this.factory = factory;
    defined.forEach(this::add);
  }

  private void add(SCEV expr) {
    factory.budget.tick();
    if (evaluated.add(expr)) {
      switch (expr.kind()) {
        case ADD_REC, UMIN_SEQ, SELECT -> add(expr.operand(0));
        case FREEZE -> {}
        default -> expr.operands().forEach(this::add);
      }
    }
  }

  public boolean isDefined(SCEV expr) {
    factory.budget.tick();
    if (evaluated.contains(expr) || expr.is(Kind.FREEZE)) {
      return true;
    } else if (expr.is(Kind.UNKNOWN)) {
      return expr.facts != null && expr.facts.neverPoison();
    }
    return !hasUnsafeDivisor(expr) && expr.operands().stream().allMatch(this::isDefined);
  }

  boolean mayDivideByZero(SCEV expr) {
    return expr.contains(this::hasUnsafeDivisor);
  }

  /** Returns true for a udiv whose divisor may be 0 or poison. */
  private boolean hasUnsafeDivisor(SCEV expr) {
    return expr.is(Kind.UDIV)
        && !(factory.range(expr.operand(1), false).isPositive() && isDefined(expr.operand(1)));
  }

  /** Returns an expression that is always defined, and equals the given one where that is. */
  public SCEV freeze(SCEV expr) {
    if (isDefined(expr)) {
      return expr;
    } else if (!expr.is(Kind.UNKNOWN) && !expr.is(Kind.UDIV)) {
      return factory.rebuild(expr, this::freeze);
    }
    SCEV frozen = factory.interner.of(Kind.FREEZE, expr.width(), List.of(expr), null);
    frozen.llvmForm = expr;
    return frozen;
  }
}
