package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.AffineComparisons;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.extract.PiecewiseAffinator;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Translates the integers and conditions of a region into polynomials and constraints over its
 * counters and parameters.
 */
final class RegionAffinator extends PiecewiseAffinator {
  private static final int MAX_DEPTH = 24;

  private static final Set<IntegerOperator> TRANSPARENT =
      EnumSet.of(IntegerOperator.ADD, IntegerOperator.SUB, IntegerOperator.MUL);

  private final DetectionContext context;
  private final RegionValues values;
  private final Parameters parameters;
  final Map<Value, AffineValue> inductions = new HashMap<>();
  private int depth;

  RegionAffinator(DetectionContext context, RegionValues values, Parameters parameters) {
    super(context.budget(), null);
    this.context = context;
    this.values = values;
    this.parameters = parameters;
  }

  /** Says what an induction variable is. Call it before anything in its loop is read. */
  void enter(Value variable, AffineValue value) {
    inductions.put(variable, value);
  }

  private @Nullable AffineValue read(Value value) {
    return ExtendedValue.fitsInIndex(value) ? get(ExtendedValue.of(value)) : null;
  }

  /**
   * Returns each result of a map as a signed or an unsigned integer, or null if one has no
   * polynomial.
   */
  @Nullable List<AffineValue> read(AffineValueMap map, Value ofType, boolean signed) {
    List<AffineValue> results = new ArrayList<>();
    for (AffineExpression result : map.map().results()) {
      AffineValue value =
          ExtendedValue.fitsInIndex(ofType) ? expression(result, map, ofType) : null;
      if (value == null) {
        return null;
      }
      results.add(toInteger(value, ofType, signed));
    }
    return results;
  }

  /** Returns the signed value of what computes a constant, or null. */
  @Nullable BigInteger constantOf(Value value) {
    AffineValue number = read(value);
    return (number != null && number.polynomial().isConstant() && number.assumptions().isEmpty())
        ? toInteger(number, value, true).polynomial().constant()
        : null;
  }

  @Nullable List<AffineValue> readIndices(AffineValueMap map) {
    return read(map, context.ir().constant(IntegerAttribute.of(IndexType.INDEX, 0)), true);
  }

  /**
   * Translates a polynomial of a {@link ComposedView}, or returns null. It may have symbols
   * already.
   */
  @Nullable AffineValue ofView(Polynomial number) {
    Map<Object, Polynomial> translated = new HashMap<>();
    Set<NoWrapAssumption> assumptions = new LinkedHashSet<>();
    for (Object variable : number.variables().toList()) {
      AffineValue value = descend(() -> ofViewVariable(variable));
      if (value == null) {
        return null;
      }
      translated.put(variable, value.polynomial());
      assumptions.addAll(value.assumptions());
    }
    Polynomial result = number.substitute(key -> requireNonNull(translated.get(key)));
    return limit(AffineValue.exactly(result).assuming(assumptions));
  }

  private @Nullable AffineValue ofViewVariable(Object variable) {
    if (variable instanceof Value index) {
      AffineValue value = read(index);
      return value == null ? null : toInteger(value, index, true);
    } else if (variable instanceof DescriptorField field) {
      return values.isInvariant(field.memref()) ? AffineValue.exactly(parameters.of(field)) : null;
    } else if (variable instanceof Polynomial.Floor floor) {
      AffineValue dividend = ofView(floor.dividend());
      return dividend == null
          ? null
          : dividend.with(QuasiAffine.floor(dividend.polynomial(), floor.divisor()), true);
    }
    return variable instanceof Symbol symbol ? AffineValue.exactly(symbol.toPolynomial()) : null;
  }

  private <T> @Nullable T descend(Supplier<@Nullable T> step) {
    context.budget().tick(8);
    if (depth == MAX_DEPTH) {
      return null;
    }
    depth++;
    T result = step.get();
    depth--;
    return result;
  }

  @Override
  protected @Nullable Formula formulaOf(Value value) {
    Formula formula = values.isData(value) ? null : Formula.of(value);
    return (formula != null
            && ExtendedValue.fitsInIndex(value)
            && Lists.all(formula.inputs(), ExtendedValue::fitsInIndex)
            && (!values.isInvariant(value) || isTransparent(formula, value)))
        ? formula
        : null;
  }

  /** Returns true if an invariant is better related to its operands than taken as one parameter. */
  private boolean isTransparent(Formula formula, Value value) {
    if (formula instanceof Formula.Binary binary) {
      return TRANSPARENT.contains(binary.operator()) && width(value.type()) >= Integer.SIZE;
    } else if (formula instanceof Formula.Resize cast) {
      int from = width(cast.operand().type());
      return cast.signed()
          && from > 1
          && (from <= width(value.type()) || cast.operand().constantValue() != null);
    }
    return formula instanceof Formula.MinMax map && map.applied().map().results().size() == 1;
  }

  @Override
  protected @Nullable AffineValue symbol(ExtendedValue extended) {
    Value value = extended.value();
    DescriptorField field = values.isData(value) ? null : DescriptorField.of(value);
    AffineValue known =
        field == null ? inductions.get(value) : ofView(context.views().valueOf(field));
    if (known != null || !values.isInvariant(value) || !ExtendedValue.fitsInIndex(value)) {
      return known;
    }
    Polynomial parameter = parameters.of(value);
    return parameter == null
        ? null
        : AffineValue.exactly(parameter).withExact(extended.width() > 1);
  }

  @Override
  protected @Nullable AffineValue apply(Formula formula, ExtendedValue value) {
    if (formula instanceof Formula.MinMax extreme && extreme.applied().map().results().size() > 1) {
      List<AffineValue> results = readIndices(extreme.applied());
      return results == null ? null : extreme(extreme.isMax(), results);
    } else if (formula instanceof Formula.Select select) {
      AffineCondition condition = condition(select.condition());
      AffineValue whenTrue = read(select.whenTrue());
      AffineValue whenFalse = read(select.whenFalse());
      return (condition == null || whenTrue == null || whenFalse == null)
          ? null
          : whenTrue
              .combine(
                  whenFalse,
                  QuasiAffine.select(
                      condition.constraint(), whenTrue.polynomial(), whenFalse.polynomial()))
              .assuming(condition.assumptions());
    }
    return super.apply(formula, value);
  }

  static AffineValue extreme(boolean isMax, List<AffineValue> integers) {
    Polynomial result = QuasiAffine.minMax(isMax, Lists.map(integers, AffineValue::polynomial));
    return integers.stream()
        .reduce(integers.get(0).with(result, true), (all, next) -> all.combine(next, result));
  }

  /** Returns when an {@code scf.if} or an {@code affine.if} runs its first region, or null. */
  @Nullable AffineCondition conditionOf(RegionFlow flow) {
    AffineCondition condition =
        flow instanceof RegionFlow.Conditional branch
            ? condition(branch.condition())
            : constraints((RegionFlow.Constrained) flow);
    return (condition != null && condition.isAffine()) ? condition : null;
  }

  private @Nullable AffineCondition constraints(RegionFlow.Constrained set) {
    List<AffineValue> sides = readIndices(set.constraints());
    if (sides == null) {
      return null;
    }
    AffineCondition all = AffineCondition.of(Constraint.of(true));
    for (int at = 0; at < sides.size(); at++) {
      ICmpPredicate predicate = set.equalities().get(at) ? ICmpPredicate.EQ : ICmpPredicate.SGE;
      all =
          all.and(
              AffineComparisons.compareIntegers(
                  predicate, sides.get(at), AffineValue.exactly(Polynomial.ZERO)));
    }
    return all;
  }

  private @Nullable AffineCondition condition(Value value) {
    if (value.constantValue() instanceof IntegerAttribute truth) {
      return AffineCondition.of(Constraint.of(!truth.is(0)));
    }
    AffineCondition read =
        values.isData(value) ? null : descend(() -> condition(Formula.of(value)));
    Polynomial flag = (read == null && values.isInvariant(value)) ? parameters.of(value) : null;
    return flag == null
        ? read
        : new AffineCondition(Constraint.atLeast(flag, Polynomial.of(1)), Set.of(), true);
  }

  private @Nullable AffineCondition condition(@Nullable Formula formula) {
    if (formula instanceof Formula.Comparison test) {
      AffineValue left = read(test.left());
      AffineValue right = read(test.right());
      return (left == null || right == null)
          ? null
          : AffineComparisons.compare(test.predicate(), left, right, width(test.left().type()));
    }
    if (!(formula instanceof Formula.Binary binary)) {
      return null;
    }
    AffineCondition left = condition(binary.left());
    AffineCondition right = left == null ? null : condition(binary.right());
    if (left == null
        || right == null
        || left.constraint().sides().count() + right.constraint().sides().count() > MAX_DEPTH) {
      return null;
    }
    return switch (binary.operator()) {
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.and(right.not()).or(left.not().and(right));
      default -> null;
    };
  }
}
