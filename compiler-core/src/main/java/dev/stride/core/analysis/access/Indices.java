package dev.stride.core.analysis.access;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sums of the integers that are used in one affine scope. */
final class Indices {
  final AffineTerms terms;

  private final Operation user;
  private final IndexRanges ranges;
  private final AffineInputs inputs;
  private final MemoizedFunction<Value, Index> known;

  /** {@code user} is any operation of the scope. */
  Indices(Operation user, IndexRanges ranges, AffineInputs inputs, Budget budget) {
    this.terms = new AffineTerms(budget);
    this.user = user;
    this.ranges = ranges;
    this.inputs = inputs;
    this.known = new MemoizedFunction<>(budget, Indices::operandsOf, this::compute);
  }

  Index of(Value value) {
    return known.of(value);
  }

  private static List<Value> operandsOf(Value value) {
    Formula formula = formulaOf(value);
    return formula == null ? List.of() : formula.inputs();
  }

  private static boolean fitsInIndex(Value value) {
    return value.type() instanceof IntegralType type && type.width() <= Long.SIZE;
  }

  private static @Nullable Formula formulaOf(Value value) {
    Formula formula = fitsInIndex(value) ? Formula.of(value) : null;
    return (formula != null
            && IndexRules.cover(formula)
            && formula.inputs().stream().allMatch(Indices::fitsInIndex))
        ? formula
        : null;
  }

  private Index compute(Value value) {
    Formula formula = formulaOf(value);
    if (value.constantValue() instanceof IntegerAttribute number
        && AffineTerms.isWithinLimits(AffineTerms.constant(number.signedValue()))) {
      return new Index.Sum(AffineTerms.constant(number.signedValue()), true);
    }
    Index index =
        formula == null
            ? new Index.Failure(Index.Reason.NOT_A_SYMBOL, value)
            : byRule(value, formula);
    if (index instanceof Index.Sum || !fitsInIndex(value)) {
      return index;
    }
    return switch (inputs.roleOf(value, user)) {
      case SYMBOL -> new Index.Sum(terms.input(value, true), true);
      case DIMENSION -> new Index.Sum(terms.input(value, false), true);
      case WITHHELD -> new Index.Failure(Index.Reason.KERNEL_SYMBOL, value);
      case NONE -> index;
    };
  }

  private Index byRule(Value value, Formula formula) {
    for (Value operand : formula.inputs()) {
      if (of(operand) instanceof Index.Failure failure) {
        return failure;
      }
    }
    return new IndexRules(terms, ranges, operand -> (Index.Sum) of(operand), value).apply(formula);
  }
}
