package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Translates a select, if it is a min or max, boolean logic, or a choice between two pointers with
 * the same base.
 *
 * <pre>
 * select i1 %c, ptr (%obj + 42), ptr (%obj + 24)     (%obj + 42) + (%c ? 0 : -18)
 * </pre>
 *
 * <p>The arm outside the select node is always computed, so it must not be poison unless the result
 * is. That holds for the base plus a constant, and for an arm that is a constant away from the
 * other.
 */
final class SelectBuilder {
  private final ValueTable table;
  private final SCEVFactory factory;
  private final Formula.Select select;
  private final ValueInfo result;
  private final SCEV condition;
  private final SCEV whenTrue;
  private final SCEV whenFalse;

  SelectBuilder(ValueTable table, Formula.Select select, ValueInfo result) {
    this.table = table;
    this.factory = table.factory;
    this.select = select;
    this.result = result;
    this.condition = table.of(select.condition());
    this.whenTrue = table.of(select.whenTrue());
    this.whenFalse = table.of(select.whenFalse());
  }

  @Nullable SCEV translate() {
    if (condition.isConstant() || whenTrue == whenFalse) {
      return condition.isConstant(0) ? whenFalse : whenTrue;
    }
    SCEV idiom =
        (Formula.of(select.condition()) instanceof Formula.Comparison comparison
                && table.isSCEVable(comparison.left()))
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

  private @Nullable SCEV ofPointers() {
    if (whenTrue.pointerBase() != whenFalse.pointerBase()) {
      result.reason = CouldNotCompute.DIFFERENT_BASES;
      return null;
    }
    boolean atTrue =
        factory.removePointerBase(whenTrue).isConstant()
            || factory.minus(whenFalse, whenTrue).isConstant();
    if (atTrue || factory.removePointerBase(whenFalse).isConstant()) {
      result.isPointerSelect = true;
      return anchoredAt(atTrue);
    }
    result.reason = CouldNotCompute.VARIABLE_OFFSETS;
    return null;
  }

  private SCEV anchoredAt(boolean onTrue) {
    SCEV anchor = onTrue ? whenTrue : whenFalse;
    return factory.addExpr(
        anchor,
        factory.selectExpr(
            condition, onTrue, factory.minus(onTrue ? whenFalse : whenTrue, anchor)));
  }

  private @Nullable SCEV ofComparison(Formula.Comparison comparison) {
    Fact fact =
        new Fact(comparison.predicate(), table.of(comparison.left()), table.of(comparison.right()));
    if (!table.isIntegral(comparison.left().type()) || fact.left().width() > result.width) {
      return null;
    } else if (!fact.predicate().isEquality()) {
      return minMax(fact.isLess() ? fact.swapped() : fact);
    }
    boolean equal = fact.predicate() == ICmpPredicate.EQ;
    return (fact.right().isConstant(0) && !whenTrue.isPointer())
        ? ofZeroTest(fact.left(), equal ? whenTrue : whenFalse, equal ? whenFalse : whenTrue)
        : null;
  }

  /** {@code a > b ? a + x : b + x} is {@code max(a, b) + x}. */
  private @Nullable SCEV minMax(Fact greater) {
    boolean signed = greater.predicate().isSigned();
    UnaryOperator<SCEV> operand =
        side ->
            whenTrue.isPointer()
                ? side
                : factory.resize(factory.ptrToInt(side), result.width, signed);
    SCEV left = operand.apply(greater.left());
    SCEV right = operand.apply(greater.right());
    for (boolean isMax : List.of(true, false)) {
      SCEV extra = sharedOffset(isMax ? left : right, isMax ? right : left);
      if (extra != null && (left.isPointer() == whenTrue.isPointer() || !left.isPointer())) {
        return factory.addExpr(factory.minMaxExpr(Kind.minMax(isMax, signed), left, right), extra);
      }
    }
    return null;
  }

  /** What the two arms both add to these, if they do. */
  private @Nullable SCEV sharedOffset(SCEV first, SCEV second) {
    if (first.isPointer() || first.width() != result.width) {
      return (whenTrue == first && whenFalse == second) ? factory.constant(result.width, 0) : null;
    }
    SCEV extra = factory.minus(whenTrue, first);
    return extra == factory.minus(whenFalse, second) ? extra : null;
  }

  /**
   * {@code x == 0 ? 1 + y : x + y} is {@code max(x, 1) + y}; {@code x == 0 ? 0 : min(x, y)} does
   * not read y if x is 0.
   */
  private @Nullable SCEV ofZeroTest(SCEV narrow, SCEV atZero, SCEV otherwise) {
    SCEV tested = factory.resize(narrow, result.width, false);
    SCEV extra = factory.minus(otherwise, tested);
    SCEV floor = factory.minus(atZero, extra);
    if (floor.isConstant(0) || floor.isConstant(1)) {
      return factory.addExpr(factory.minMaxExpr(Kind.UMAX, tested, floor), extra);
    }
    boolean isMinimum = otherwise.is(Kind.UMIN) || otherwise.is(Kind.UMIN_SEQ);
    return (atZero.isConstant(0) && isMinimum && otherwise.operands().contains(tested))
        ? factory.minMaxExpr(Kind.UMIN_SEQ, tested, otherwise)
        : null;
  }
}
