package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Dimension;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineExpression.Symbol;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineSum;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Builds sums of affine terms, and maps from them. A sum is a linear polynomial whose variables are
 * {@link AffineExpression}s: inputs, products, quotients and remainders. All the sums of one scope
 * number their inputs alike, so that like terms merge.
 */
final class AffineTerms {
  /** The most nodes that a sum may have. Shared operands could otherwise double it at each step. */
  static final int MAX_SIZE = 256;

  private final List<Value> inputs = new ArrayList<>();
  private final Budget budget;

  AffineTerms(Budget budget) {
    this.budget = budget;
  }

  /** Makes a value a new symbol or dimension. */
  Polynomial newInput(Value value, boolean isSymbol) {
    int index = inputs.size();
    inputs.add(value);
    return Polynomial.variable(isSymbol ? new Symbol(index) : new Dimension(index));
  }

  private Value valueOf(AffineExpression input) {
    return inputs.get(input instanceof Dimension dim ? dim.index() : ((Symbol) input).index());
  }

  /** Returns the range of a sum, given those of the values that are its inputs. */
  Interval rangeOf(Polynomial sum, Function<Value, Interval> ranges) {
    return requireNonNull(
        sum.range(term -> ((AffineExpression) term).range(ranges.compose(this::valueOf))));
  }

  private static AffineExpression termOf(Map<Object, Integer> monomial) {
    return monomial.isEmpty()
        ? AffineExpression.of(1)
        : (AffineExpression) monomial.keySet().iterator().next();
  }

  static boolean isSymbolic(Polynomial sum) {
    return sum.monomials().keySet().stream().allMatch(monomial -> termOf(monomial).isSymbolic());
  }

  static long size(Polynomial sum) {
    long size = 1;
    for (Map<Object, Integer> monomial : sum.monomials().keySet()) {
      size += monomial.isEmpty() ? 0 : termOf(monomial).size();
    }
    return size;
  }

  /** Returns true if an affine map can hold the sum. */
  static boolean isWithinLimits(Polynomial sum) {
    for (BigInteger coefficient : sum.monomials().values()) {
      if (coefficient.abs().bitLength() >= Long.SIZE) {
        return false;
      }
    }
    return size(sum) <= MAX_SIZE;
  }

  /** Multiplies out two sums, one of which must be symbolic. */
  Polynomial multiply(Polynomial left, Polynomial right) {
    return left.withConstantLast()
        .times(
            right.withConstantLast(),
            (first, second) -> {
              budget.tick();
              return (first.isEmpty() && second.isEmpty())
                  ? first
                  : Map.of(termOf(first).combine(Operator.MULTIPLY, termOf(second)), 1);
            });
  }

  Polynomial divide(Operator operator, Polynomial dividend, long divisor) {
    AffineExpression top = toExpression(dividend, UnaryOperator.identity());
    return AffineSum.flatten(top.combine(operator, AffineExpression.of(divisor)), budget);
  }

  /** Keeps the order of the terms, but puts those with a dimension first, as MLIR's parser does. */
  private static AffineExpression toExpression(
      Polynomial sum, UnaryOperator<AffineExpression> renumber) {
    List<Map.Entry<Map<Object, Integer>, BigInteger>> terms =
        new ArrayList<>(sum.withConstantLast().monomials().entrySet());
    terms.sort(Comparator.comparing(term -> termOf(term.getKey()).isSymbolic()));
    AffineExpression total = AffineExpression.of(0);
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : terms) {
      long coefficient = term.getValue().longValueExact();
      total = total.plus(termOf(term.getKey()).substitute(renumber).times(coefficient));
    }
    return total;
  }

  /** Returns a map whose inputs are numbered in the order of their appearance. */
  AffineValueMap toMap(List<Polynomial> sums) {
    Map<Value, AffineExpression> dims = new LinkedHashMap<>();
    Map<Value, AffineExpression> symbols = new LinkedHashMap<>();
    UnaryOperator<AffineExpression> renumber =
        input ->
            input.isSymbolic()
                ? symbols.computeIfAbsent(valueOf(input), key -> new Symbol(symbols.size()))
                : dims.computeIfAbsent(valueOf(input), key -> new Dimension(dims.size()));
    List<AffineExpression> results = Lists.map(sums, sum -> toExpression(sum, renumber));
    List<Value> operands = new ArrayList<>(dims.keySet());
    operands.addAll(symbols.keySet());
    return new AffineValueMap(new AffineMap(dims.size(), symbols.size(), results), operands);
  }
}
