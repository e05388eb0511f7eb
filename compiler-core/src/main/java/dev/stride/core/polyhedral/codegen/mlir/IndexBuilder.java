package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.codegen.AstExprBuilder;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns polynomials into affine maps. What no map can say, such as a product or a nested minimum,
 * is computed first and becomes an operand. What might overflow an index is computed in wider
 * integers.
 */
final class IndexBuilder {
  private static final int MAX_BOUND_RESULTS = 16;

  private final OpBuilder builder;
  private final Preheader preheader;
  private final PolynomialBounds bounds;
  private final AffineValidity validity;
  private final Operation anchor;

  /** The builder for what depends on no counter, or null if this is that builder. */
  private final @Nullable IndexBuilder invariants;

  private final Map<Variable, Value> counters = new HashMap<>();

  /** The values of each open block, for the operations that would only repeat them. */
  private final Deque<Map<Object, Value>> blocks = new ArrayDeque<>(List.of(new HashMap<>()));

  /** {@code anchor} is any operation in the affine scope of the new code. */
  IndexBuilder(OpBuilder builder, Preheader preheader, PolynomialBounds bounds, Operation anchor) {
    this(
        builder,
        preheader,
        bounds,
        anchor,
        new IndexBuilder(preheader.builder, preheader, bounds, anchor, null));
  }

  private IndexBuilder(
      OpBuilder builder,
      Preheader preheader,
      PolynomialBounds bounds,
      Operation anchor,
      @Nullable IndexBuilder invariants) {
    this.builder = builder;
    this.preheader = preheader;
    this.bounds = bounds;
    this.validity = AffineValidity.strict(builder.ir.budget());
    this.anchor = anchor;
    this.invariants = invariants;
  }

  /** Sets the value that a counter has in the code generated from here on, and its range. */
  void enter(int depth, Polynomial first, Polynomial last, Value counter) {
    counters.put(new Symbol.Counter(depth), counter);
    bounds.enter(depth, first, last);
  }

  void openBlock() {
    blocks.push(new HashMap<>());
  }

  void closeBlock() {
    blocks.pop();
  }

  /** Generates a pure value, unless one with the same key is in sight. */
  Value shared(Object key, Supplier<Value> code) {
    for (Map<Object, Value> block : blocks) {
      Value known = block.get(key);
      if (known != null) {
        return known;
      }
    }
    Value value = code.get();
    blocks.element().put(key, value);
    return value;
  }

  /** Returns true if an affine loop, conditional or access may have a map. */
  boolean isValid(AffineValueMap map) {
    return Lists.all(map.operands(), operand -> validity.isValidDim(operand, anchor));
  }

  AffineValueMap mapOf(List<Polynomial> results) {
    Numbering<Value> dimensions = new Numbering<>();
    Numbering<Value> symbols = new Numbering<>();
    Function<Value, AffineExpression> inputs =
        value ->
            validity.isValidSymbol(value, anchor)
                ? new AffineExpression.Symbol(symbols.numberOf(value))
                : new AffineExpression.Dimension(dimensions.numberOf(value));
    List<AffineExpression> expressions = Lists.map(results, each -> expression(each, inputs));
    return new AffineValueMap(
        new AffineMap(dimensions.items().size(), symbols.items().size(), expressions),
        Stream.concat(dimensions.items().stream(), symbols.items().stream()).toList());
  }

  private AffineExpression expression(Polynomial number, Function<Value, AffineExpression> inputs) {
    AffineExpression sum = AffineExpression.of(0);
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : number.monomials().entrySet()) {
      if (!term.getKey().isEmpty()) {
        sum = sum.plus(factor(term.getKey(), inputs).times(term.getValue().longValue()));
      }
    }
    return sum.plus(AffineExpression.of(number.constant().longValue()));
  }

  private AffineExpression factor(
      Map<Object, Integer> monomial, Function<Value, AffineExpression> inputs) {
    if (Polynomial.degreeOf(monomial) == 1
        && monomial.keySet().iterator().next() instanceof Polynomial.Floor floor
        && hasNarrowOperands(floor)) {
      return expression(floor.dividend(), inputs)
          .combine(
              AffineExpression.Operator.FLOOR_DIVIDE,
              AffineExpression.of(floor.divisor().longValueExact()));
    }
    return inputs.apply(
        monomial.entrySet().stream()
            .flatMap(
                power ->
                    Collections.nCopies(power.getValue(), valueOf((Variable) power.getKey()))
                        .stream())
            .reduce(
                (left, right) ->
                    shared(
                        List.of(left, right),
                        () -> builder.binary(IntegerOperator.MUL, left, right)))
            .orElseThrow());
  }

  private boolean isNarrow(Polynomial number) {
    return bounds.reach(number).bitLength() < Long.SIZE - 1;
  }

  private boolean hasNarrowOperands(Variable symbol) {
    return Lists.all(symbol.operands(), this::isNarrow)
        && !(symbol instanceof Polynomial.Floor floor && !isNarrow(Polynomial.of(floor.divisor())));
  }

  private Value valueOf(Variable symbol) {
    if (symbol instanceof Symbol.Counter) {
      return requireNonNull(counters.get(symbol));
    } else if (invariants != null && !QuasiAffine.varies(symbol)) {
      return invariants.valueOf(symbol);
    }
    return invariants == null ? shared(symbol, () -> compute(symbol)) : compute(symbol);
  }

  private Value compute(Variable symbol) {
    if (symbol instanceof Symbol.Parameter parameter) {
      return builder.intCast(preheader.parameter(parameter), IndexType.INDEX, true);
    } else if (symbol instanceof Symbol.Group group) {
      return valueOf(group.content());
    } else if (!hasNarrowOperands(symbol)) {
      return inWideIntegers(symbol.toPolynomial());
    } else if (symbol instanceof Symbol.Select choice) {
      List<Value> inputs =
          List.of(
              test(choice.condition()), valueOf(choice.whenTrue()), valueOf(choice.whenFalse()));
      return shared(inputs, () -> builder.select(inputs.get(0), inputs.get(1), inputs.get(2)));
    }
    return symbol instanceof Symbol.MinMax extreme
        ? apply(mapOf(extreme.operands()), extreme.isMax())
        : valueOf(symbol.toPolynomial());
  }

  private AstExprBuilder wide() {
    return new AstExprBuilder(
        builder,
        bounds,
        leaf ->
            leaf instanceof Symbol.Parameter parameter
                ? preheader.parameter(parameter)
                : valueOf(leaf),
        new HashMap<>());
  }

  private Value inWideIntegers(Polynomial number) {
    return builder.intCast(wide().emit(number, IntegerType.I64), IndexType.INDEX, true);
  }

  /** Returns the low bits of a polynomial as an index. */
  Value valueOf(Polynomial number) {
    return apply(mapOf(List.of(number)), true);
  }

  /** Returns the largest or the smallest result of a map. */
  Value apply(AffineValueMap applied, boolean isMax) {
    List<AffineExpression> results = applied.map().results();
    if (results.size() == 1 && !(results.get(0) instanceof AffineExpression.Binary)) {
      return results.get(0) instanceof AffineExpression.Literal number
          ? preheader.index(number.value())
          : applied.operandOf(results.get(0));
    }
    DeclaredOp kind =
        results.size() == 1 ? AffineDialect.APPLY : isMax ? AffineDialect.MAX : AffineDialect.MIN;
    return shared(
        List.of(kind, applied),
        () ->
            builder
                .create(
                    kind.newState(builder.ir)
                        .set(MapSite.APPLICATION.slot(), applied.map())
                        .operands(MapSite.APPLICATION.group(), applied.operands()))
                .result());
  }

  /** Returns a map whose largest or smallest result is a bound of a loop. */
  AffineValueMap boundOf(Polynomial bound, boolean isMax) {
    List<Polynomial> results = alternatives(bound, isMax, MAX_BOUND_RESULTS);
    return Lists.all(results, this::isNarrow)
        ? mapOf(results)
        : AffineValueMap.identity(List.of(inWideIntegers(bound)));
  }

  /** Distributes a sum over a maximum or a minimum among its terms. */
  private static List<Polynomial> alternatives(Polynomial number, boolean isMax, int limit) {
    for (Object variable : number.variables().toList()) {
      Polynomial factor = number.cofactorOf(variable);
      if (variable instanceof Symbol.MinMax extreme
          && factor.isConstant()
          && (extreme.isMax() == (factor.constant().signum() > 0)) == isMax
          && extreme.operands().size() <= limit) {
        Polynomial rest = number.minus(factor.times(extreme.toPolynomial()));
        return extreme.operands().stream()
            .flatMap(
                each ->
                    alternatives(
                        rest.plus(each.times(factor)), isMax, limit / extreme.operands().size())
                        .stream())
            .distinct()
            .toList();
      }
    }
    return List.of(number);
  }

  /**
   * Returns a condition as the constraints of an {@code affine.if}, or null if it has no such form.
   */
  RegionFlow.@Nullable Constrained setOf(Constraint condition) {
    List<Constraint> parts =
        (condition instanceof Constraint.Junction junction && junction.all())
            ? junction.parts()
            : List.of(condition);
    if (!Lists.all(
        parts,
        part ->
            part instanceof Constraint.Relation relation
                && relation.sign() != Constraint.Sign.NON_ZERO
                && isNarrow(relation.number()))) {
      return null;
    }
    AffineValueMap map = mapOf(condition.sides().toList());
    return isValid(map)
        ? new RegionFlow.Constrained(
            map,
            Lists.map(parts, part -> ((Constraint.Relation) part).sign() == Constraint.Sign.ZERO))
        : null;
  }

  /** Computes a condition as an {@code i1}. */
  Value test(Constraint condition) {
    if (condition instanceof Constraint.Junction junction) {
      IntegerOperator operator = junction.all() ? IntegerOperator.AND : IntegerOperator.OR;
      return junction.parts().stream()
          .map(this::test)
          .reduce((left, right) -> builder.binary(operator, left, right))
          .orElseGet(() -> preheader.constant(IntegerAttribute.of(junction.all())));
    }
    Constraint.Relation relation = (Constraint.Relation) condition;
    return isNarrow(relation.number())
        ? builder.icmp(
            AstExprBuilder.predicateOf(relation.sign()),
            valueOf(relation.left()),
            valueOf(relation.right()))
        : wide().emit(condition);
  }
}
