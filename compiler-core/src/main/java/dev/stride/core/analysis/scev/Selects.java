package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.dialect.llvm.instruction.CompareOp.ICmpPredicate;
import dev.stride.core.dialect.semantics.Formula;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Translates a choice between two values: minima and maxima, logic on truth values, and pointers
 * with one base.
 *
 * <pre>
 * select i1 %c, ptr (%obj + 42), ptr (%obj + 24)     (%obj + 42) + (%c ? 0 : -18)
 * </pre>
 *
 * <p>The arm outside the choice node is always computed, so it must not be poison unless the result
 * is. That holds for the base plus a constant, and for an arm that is a constant away from the
 * other.
 */
final class Selects {
  private final Descriptions table;
  private final Algebra algebra;
  private final Formula.Selection selection;
  private final Description result;
  private final Expression condition;
  private final Expression whenTrue;
  private final Expression whenFalse;

  Selects(Descriptions table, Formula.Selection selection, Description result) {
    this.table = table;
    this.algebra = table.algebra;
    this.selection = selection;
    this.result = result;
    this.condition = table.of(selection.condition());
    this.whenTrue = table.of(selection.whenTrue());
    this.whenFalse = table.of(selection.whenFalse());
  }

  @Nullable Expression translate() {
    if (condition.isConstant() || whenTrue == whenFalse) {
      return condition.isConstant(0) ? whenFalse : whenTrue;
    }
    Expression idiom =
        (Formula.of(selection.condition()) instanceof Formula.Comparison comparison
                && table.describes(comparison.left()))
            ? ofComparison(comparison)
            : null;
    if (idiom != null) {
      return idiom;
    } else if (whenTrue.isPointer()) {
      return ofPointers();
    }
    return (result.width == 1 && (whenTrue.isConstant() || whenFalse.isConstant()))
        ? anchoredAt(whenTrue.isConstant())
        : null;
  }

  private @Nullable Expression ofPointers() {
    if (whenTrue.base() != whenFalse.base()) {
      result.obstacle = Obstacle.DIFFERENT_BASES;
      return null;
    }
    boolean atTrue =
        algebra.offset(whenTrue).isConstant()
            || algebra.difference(whenFalse, whenTrue).isConstant();
    if (atTrue || algebra.offset(whenFalse).isConstant()) {
      result.isChoice = true;
      return anchoredAt(atTrue);
    }
    result.obstacle = Obstacle.VARIABLE_OFFSETS;
    return null;
  }

  private Expression anchoredAt(boolean truth) {
    Expression anchor = truth ? whenTrue : whenFalse;
    return algebra.sum(
        anchor,
        algebra.choice(condition, truth, algebra.difference(truth ? whenFalse : whenTrue, anchor)));
  }

  private @Nullable Expression ofComparison(Formula.Comparison comparison) {
    Fact fact =
        new Fact(comparison.condition(), table.of(comparison.left()), table.of(comparison.right()));
    if (!table.hasPlainAddress(comparison.left().type()) || fact.left().width() > result.width) {
      return null;
    } else if (!fact.condition().isEquality()) {
      return extreme(fact.ascends() ? fact.swapped() : fact);
    }
    boolean equal = fact.condition() == ICmpPredicate.EQ;
    return (fact.right().isConstant(0) && !whenTrue.isPointer())
        ? unlessZero(fact.left(), equal ? whenTrue : whenFalse, equal ? whenFalse : whenTrue)
        : null;
  }

  /** {@code a > b ? a + x : b + x} is {@code max(a, b) + x}. */
  private @Nullable Expression extreme(Fact greater) {
    boolean signed = greater.condition().isSigned();
    UnaryOperator<Expression> operand =
        side ->
            whenTrue.isPointer()
                ? side
                : algebra.resize(algebra.address(side), result.width, signed);
    Expression left = operand.apply(greater.left());
    Expression right = operand.apply(greater.right());
    for (boolean greatest : List.of(true, false)) {
      Expression extra = sharedOffset(greatest ? left : right, greatest ? right : left);
      if (extra != null && (left.isPointer() == whenTrue.isPointer() || !left.isPointer())) {
        return algebra.sum(algebra.extreme(Kind.extreme(greatest, signed), left, right), extra);
      }
    }
    return null;
  }

  /** What the two arms both add to these, if they do. */
  private @Nullable Expression sharedOffset(Expression first, Expression second) {
    if (first.isPointer() || first.width() != result.width) {
      return (whenTrue == first && whenFalse == second) ? algebra.constant(result.width, 0) : null;
    }
    Expression extra = algebra.difference(whenTrue, first);
    return extra == algebra.difference(whenFalse, second) ? extra : null;
  }

  /**
   * {@code x == 0 ? 1 + y : x + y} is {@code max(x, 1) + y}; {@code x == 0 ? 0 : min(x, y)} does
   * not read y if x is 0.
   */
  private @Nullable Expression unlessZero(
      Expression narrow, Expression atZero, Expression otherwise) {
    Expression tested = algebra.resize(narrow, result.width, false);
    Expression extra = algebra.difference(otherwise, tested);
    Expression floor = algebra.difference(atZero, extra);
    if (floor.isConstant(0) || floor.isConstant(1)) {
      return algebra.sum(algebra.extreme(Kind.UNSIGNED_MAXIMUM, tested, floor), extra);
    }
    boolean isMinimum =
        otherwise.is(Kind.UNSIGNED_MINIMUM) || otherwise.is(Kind.SEQUENTIAL_MINIMUM);
    return (atZero.isConstant(0) && isMinimum && otherwise.operands().contains(tested))
        ? algebra.extreme(Kind.SEQUENTIAL_MINIMUM, tested, otherwise)
        : null;
  }
}
