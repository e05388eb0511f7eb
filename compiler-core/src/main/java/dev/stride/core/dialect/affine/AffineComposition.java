package dev.stride.core.dialect.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Dimension;
import dev.stride.core.ir.affine.AffineExpression.Symbol;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineSum;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Simplifies a map with its operands, like MLIR's {@code fullyComposeAffineMapAndOperands} followed
 * by {@code canonicalizeMapAndOperands}. It composes {@code affine.apply} operands into the map,
 * inlines constants, merges duplicate operands and promotes dimensions to symbols.
 */
public final class AffineComposition {
  /** Composing may double an expression at each step, so it stops at this many nodes. */
  private static final int MAX_SIZE = 256;

  /** An operand of the map under construction. */
  private record Input(Value value, boolean isSymbol) {}

  private final Operation user;
  private final Budget budget;
  private final AffineValidity validity;

  /** Until {@link #finish}, each dimension or symbol is numbered by its position in this list. */
  private final List<Input> inputs = new ArrayList<>();

  private List<AffineExpression> results;

  private AffineComposition(
      Operation user, AffineValueMap valueMap, AffineValidity validity, Budget budget) {
    this.user = user;
    this.budget = budget;
    this.validity = validity;
    this.results = addInputs(valueMap, false);
  }

  /** Returns the map with its constant operands inlined. Its inputs stay the same. */
  public static AffineMap withConstants(AffineValueMap valueMap) {
    UnaryOperator<AffineExpression> replacement =
        input -> {
          OptionalLong value = Values.integer(valueMap.operandOf(input));
          return value.isPresent() ? AffineExpression.of(value.getAsLong()) : input;
        };
    AffineMap map = valueMap.map();
    return map.withResults(
        map.results().stream().map(result -> result.substitute(replacement)).toList());
  }

  /** Returns an equivalent, simpler map whose operands are valid for {@code user}. */
  public static AffineValueMap simplify(
      Operation user, AffineValueMap valueMap, AffineValidity validity, Budget budget) {
    if (AffineOverflow.overflows(valueMap, user)) {
      return valueMap;
    }
    AffineValueMap simpler = composed(user, valueMap, validity, budget);
    return AffineOverflow.overflows(simpler, user) ? valueMap : simpler;
  }

  private static AffineValueMap composed(
      Operation user, AffineValueMap valueMap, AffineValidity validity, Budget budget) {
    AffineComposition composition = new AffineComposition(user, valueMap, validity, budget);
    for (int index = 0; index < composition.inputs.size(); index++) {
      composition.compose(index);
    }
    AffineValueMap once = composition.finish();
    // As in mlir-opt, constraints keep the order of their terms unless operands are merged.
    if (user.kind() == AffineDialect.IF
        && composition.inputs.size() == Set.copyOf(valueMap.operands()).size()) {
      return once;
    }
    // Terms that cancel may leave operands unused.
    AffineValueMap flattened = composition.flattened(once);
    return flattened.map().equals(once.map())
        ? once
        : new AffineComposition(user, flattened, validity, budget).finish();
  }

  private List<AffineExpression> addInputs(AffineValueMap valueMap, boolean asSymbols) {
    int first = inputs.size();
    AffineMap map = withConstants(valueMap);
    for (int index = 0; index < map.inputCount(); index++) {
      inputs.add(new Input(valueMap.operands().get(index), asSymbols || index >= map.dimensions()));
    }
    return substitute(map.results(), input -> placeholder(first + map.positionOf(input)));
  }

  private AffineExpression placeholder(int index) {
    return inputs.get(index).isSymbol ? new Symbol(index) : new Dimension(index);
  }

  private static int indexOf(AffineExpression placeholder) {
    return placeholder instanceof Dimension dimension
        ? dimension.index()
        : ((Symbol) placeholder).index();
  }

  private List<AffineExpression> substitute(
      List<AffineExpression> expressions, UnaryOperator<AffineExpression> replacement) {
    expressions.forEach(
        expression -> budget.tick((int) Math.min(expression.size(), Integer.MAX_VALUE / 2)));
    return expressions.stream().map(expression -> expression.substitute(replacement)).toList();
  }

  private void compose(int index) {
    Input input = inputs.get(index);
    Operation apply = Values.definedBy(input.value, AffineDialect.APPLY);
    if (apply == null
        || inputs.size() > MAX_SIZE
        || !canCompose(apply, input.isSymbol)
        || AffineOverflow.overflows(MapSite.APPLICATION.get(apply), apply)) {
      return;
    }
    AffineExpression inner = addInputs(MapSite.APPLICATION.get(apply), input.isSymbol).get(0);
    List<AffineExpression> composed =
        substitute(results, each -> indexOf(each) == index ? inner : each);
    if (composed.stream().allMatch(result -> result.size() <= MAX_SIZE)) {
      results = composed;
    }
  }

  /** Returns true if the operands of an {@code affine.apply} would be valid for the user. */
  private boolean canCompose(Operation apply, boolean asSymbol) {
    int dimensions = asSymbol ? 0 : Ops.map(apply, AffineDialect.MAP).dimensions();
    boolean takesAny =
        user.kind() == AffineDialect.APPLY
            || user.kind() == AffineDialect.MIN
            || user.kind() == AffineDialect.MAX;
    for (int index = 0; index < apply.numOperands(); index++) {
      Value operand = apply.operand(index);
      boolean isDimension = validity.isValidDim(operand, user);
      if (!validity.isValidSymbol(operand, user)
          && !(index < dimensions ? isDimension || takesAny : takesAny && !isDimension)) {
        return false;
      }
    }
    return true;
  }

  private AffineValueMap flattened(AffineValueMap valueMap) {
    List<AffineExpression> sums =
        valueMap.map().results().stream()
            .map(result -> AffineSum.simplify(result, budget))
            .toList();
    return new AffineValueMap(valueMap.map().withResults(sums), valueMap.operands());
  }

  /** Numbers the used inputs: dimensions, then symbols, then dimensions promoted to symbols. */
  private AffineValueMap finish() {
    BitSet used = new BitSet();
    results.forEach(result -> result.forEachInput(input -> used.set(indexOf(input))));
    Map<Value, AffineExpression> dimensions = new LinkedHashMap<>();
    Map<Value, AffineExpression> symbols = new LinkedHashMap<>();
    used.stream()
        .mapToObj(inputs::get)
        .filter(Input::isSymbol)
        .forEach(input -> symbols.putIfAbsent(input.value, new Symbol(symbols.size())));
    for (Input input : used.stream().mapToObj(inputs::get).toList()) {
      if (symbols.containsKey(input.value) || validity.isValidSymbol(input.value, user)) {
        symbols.putIfAbsent(input.value, new Symbol(symbols.size()));
      } else {
        dimensions.putIfAbsent(input.value, new Dimension(dimensions.size()));
      }
    }
    UnaryOperator<AffineExpression> renumber =
        placeholder -> {
          Value value = inputs.get(indexOf(placeholder)).value;
          return requireNonNull(symbols.getOrDefault(value, dimensions.get(value)));
        };
    List<AffineExpression> renumbered = substitute(results, renumber);
    List<Value> operands = new ArrayList<>(dimensions.keySet());
    operands.addAll(symbols.keySet());
    return new AffineValueMap(
        new AffineMap(dimensions.size(), symbols.size(), renumbered), operands);
  }
}
