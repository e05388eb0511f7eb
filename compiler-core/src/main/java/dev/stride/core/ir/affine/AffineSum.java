package dev.stride.core.ir.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.affine.AffineExpression.Binary;
import dev.stride.core.ir.affine.AffineExpression.Dimension;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineExpression.Symbol;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An affine expression multiplied out: a constant, and a factor for each dimension, symbol and
 * quotient. A remainder is its dividend less a multiple of a quotient, so that such pairs cancel.
 */
public final class AffineSum {
  private final Map<AffineExpression, Long> factors = new LinkedHashMap<>();
  private long constant;

  private AffineSum() {}

  /** With like terms gathered and common factors cancelled; unchanged if that would overflow. */
  public static AffineExpression simplify(AffineExpression expression, Budget budget) {
    if (!(expression instanceof Binary)) {
      return expression;
    }
    try {
      AffineExpression simpler = of(expression, budget).toExpression();
      return simpler.depth() <= AffineExpression.MOST_DEPTH ? simpler : expression;
    } catch (ArithmeticException overflow) {
      return expression;
    }
  }

  private static AffineSum of(AffineExpression expression, Budget budget) {
    AffineSum sum = new AffineSum();
    sum.add(expression, 1, budget);
    return sum;
  }

  private void add(AffineExpression term, long factor, Budget budget) {
    budget.tick();
    if (term instanceof Literal literal) {
      constant = Math.addExact(constant, Math.multiplyExact(literal.value(), factor));
    } else if (!(term instanceof Binary binary)) {
      addAtom(term, factor);
    } else if (binary.operator() == Operator.ADD) {
      add(binary.left(), factor, budget);
      add(binary.right(), factor, budget);
    } else {
      addCombination(
          binary.operator(),
          binary.left(),
          of(binary.right(), budget).toExpression(),
          factor,
          budget);
    }
  }

  private void addCombination(
      Operator operator,
      AffineExpression left,
      AffineExpression right,
      long factor,
      Budget budget) {
    if (operator == Operator.MULTIPLY && right instanceof Literal literal) {
      add(left, Math.multiplyExact(factor, literal.value()), budget);
      return;
    }
    AffineSum dividend = of(left, budget);
    budget.tick((int) Math.min(left.size(), Integer.MAX_VALUE / 2));
    if (!(right instanceof Literal divisor) || divisor.value() <= 0) {
      addAtom(dividend.toExpression().combine(operator, right), factor);
    } else if (operator == Operator.MODULO) {
      addAll(dividend, factor);
      addAll(
          dividend.divided(Operator.FLOOR_DIVIDE, divisor.value()),
          Math.multiplyExact(factor, -divisor.value()));
    } else {
      addAll(dividend.divided(operator, divisor.value()), factor);
    }
  }

  private void addAtom(AffineExpression atom, long factor) {
    // Each remainder mentions its dividend twice, so nested ones could double in size each time.
    if (atom.size() > 16 * AffineExpression.MOST_DEPTH
        || atom.depth() > AffineExpression.MOST_DEPTH) {
      throw new ArithmeticException("the expression grows");
    }
    factors.merge(atom, factor, Math::addExact);
  }

  private void addAll(AffineSum other, long factor) {
    other.factors.forEach((atom, each) -> addAtom(atom, Math.multiplyExact(each, factor)));
    constant = Math.addExact(constant, Math.multiplyExact(other.constant, factor));
  }

  private AffineSum divided(Operator operator, long divisor) {
    long common = AffineSimplifier.greatestCommonDivisor(divisor, constant);
    for (long factor : factors.values()) {
      common = AffineSimplifier.greatestCommonDivisor(common, factor);
    }
    AffineSum reduced = new AffineSum();
    for (Map.Entry<AffineExpression, Long> entry : factors.entrySet()) {
      reduced.addAtom(entry.getKey(), entry.getValue() / common);
    }
    reduced.constant = constant / common;
    if (common == divisor) {
      return reduced;
    }
    AffineExpression quotient =
        reduced.toExpression().combine(operator, new Literal(divisor / common));
    AffineSum result = new AffineSum();
    if (quotient instanceof Literal literal) {
      result.constant = literal.value();
    } else {
      result.addAtom(quotient, 1);
    }
    return result;
  }

  /** Dimensions first, then symbols, the other terms as they were met, and the constant. */
  private AffineExpression toExpression() {
    List<AffineExpression> atoms = new ArrayList<>(factors.keySet());
    atoms.sort(Comparator.comparingLong(AffineSum::rank));
    AffineExpression sum = new Literal(0);
    for (AffineExpression atom : atoms) {
      sum = sum.plus(atom.times(requireNonNull(factors.get(atom))));
      if (sum.depth() > AffineExpression.MOST_DEPTH) {
        throw new ArithmeticException("the expression grows");
      }
    }
    return sum.plus(new Literal(constant));
  }

  private static long rank(AffineExpression atom) {
    if (atom instanceof Dimension dimension) {
      return dimension.index();
    }
    return atom instanceof Symbol symbol
        ? (long) Integer.MAX_VALUE + symbol.index()
        : Long.MAX_VALUE;
  }
}
