package dev.stride.core.analysis.access;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.math.LinearForm;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Sums whose terms are parts of affine expressions: inputs, products and quotients. All the sums of
 * one scope number their inputs alike, so that like terms merge.
 */
final class AffineTerms {
  /** A sum may have this many nodes. Shared operands could otherwise double it at each step. */
  static final int LARGEST = 256;

  private final List<Value> inputs = new ArrayList<>();
  private final Budget budget;

  AffineTerms(Budget budget) {
    this.budget = budget;
  }

  static LinearForm<AffineExpression> constant(BigInteger number) {
    return new LinearForm<AffineExpression>().add(number);
  }

  /** For a value that was not an input so far. */
  LinearForm<AffineExpression> input(Value value, boolean isSymbol) {
    int index = inputs.size();
    inputs.add(value);
    return new LinearForm<AffineExpression>()
        .add(
            isSymbol ? new AffineExpression.Symbol(index) : new AffineExpression.Dimension(index),
            BigInteger.ONE);
  }

  Value valueOf(AffineExpression input) {
    return inputs.get(
        input instanceof AffineExpression.Dimension dimension
            ? dimension.index()
            : ((AffineExpression.Symbol) input).index());
  }

  static boolean isSymbolic(LinearForm<AffineExpression> sum) {
    return sum.terms().keySet().stream().allMatch(AffineExpression::isSymbolic);
  }

  static long size(LinearForm<AffineExpression> sum) {
    long size = 1;
    for (AffineExpression term : sum.terms().keySet()) {
      size += term.size();
    }
    return size;
  }

  /** Whether an affine map can hold it. */
  static boolean isWithinLimits(LinearForm<AffineExpression> sum) {
    for (BigInteger coefficient : sum.terms().values()) {
      if (coefficient.abs().bitLength() >= Long.SIZE) {
        return false;
      }
    }
    return sum.constant().abs().bitLength() < Long.SIZE && size(sum) <= LARGEST;
  }

  /** Multiplied out. One of the two must be symbolic. */
  LinearForm<AffineExpression> product(
      LinearForm<AffineExpression> left, LinearForm<AffineExpression> right) {
    return left.times(
        right,
        (first, second) -> {
          budget.tick();
          return first.combine(AffineExpression.Operator.MULTIPLY, second);
        });
  }

  /** The terms of an expression over the same inputs. */
  LinearForm<AffineExpression> flatten(AffineExpression expression) {
    budget.tick();
    if (expression instanceof AffineExpression.Literal literal) {
      return constant(BigInteger.valueOf(literal.value()));
    } else if (expression instanceof AffineExpression.Binary binary
        && binary.operator().compareTo(AffineExpression.Operator.MULTIPLY) <= 0) {
      LinearForm<AffineExpression> left = flatten(binary.left());
      LinearForm<AffineExpression> right = flatten(binary.right());
      return binary.operator() == AffineExpression.Operator.ADD
          ? left.addMultiple(right, BigInteger.ONE)
          : product(left, right);
    }
    return constant(BigInteger.ZERO).add(expression, BigInteger.ONE);
  }

  /** The terms as they came, but those with a dimension first, as MLIR's parser would have them. */
  private static List<AffineExpression> ordered(LinearForm<AffineExpression> sum) {
    List<AffineExpression> terms = new ArrayList<>(sum.terms().keySet());
    terms.sort(Comparator.comparing(AffineExpression::isSymbolic));
    return terms;
  }

  /** Of a sum that is within the limits. */
  static AffineExpression expression(LinearForm<AffineExpression> sum) {
    return expression(sum, UnaryOperator.identity());
  }

  private static AffineExpression expression(
      LinearForm<AffineExpression> sum, UnaryOperator<AffineExpression> renumbering) {
    AffineExpression total = AffineExpression.of(0);
    for (AffineExpression term : ordered(sum)) {
      total =
          total.plus(term.substitute(renumbering).times(sum.coefficient(term).longValueExact()));
    }
    return total.plus(AffineExpression.of(sum.constant().longValueExact()));
  }

  /** A map with one result, whose inputs are numbered as they appear. */
  AffineValueMap applied(LinearForm<AffineExpression> sum) {
    Map<Value, AffineExpression> dimensions = new LinkedHashMap<>();
    Map<Value, AffineExpression> symbols = new LinkedHashMap<>();
    AffineExpression result =
        expression(
            sum,
            input ->
                input.isSymbolic()
                    ? symbols.computeIfAbsent(
                        valueOf(input), key -> new AffineExpression.Symbol(symbols.size()))
                    : dimensions.computeIfAbsent(
                        valueOf(input), key -> new AffineExpression.Dimension(dimensions.size())));
    List<Value> operands = new ArrayList<>(dimensions.keySet());
    operands.addAll(symbols.keySet());
    return new AffineValueMap(
        new AffineMap(dimensions.size(), symbols.size(), List.of(result)), operands);
  }
}
