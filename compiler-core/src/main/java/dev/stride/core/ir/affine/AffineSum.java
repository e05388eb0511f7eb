package dev.stride.core.ir.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.affine.AffineExpression.Binary;
import dev.stride.core.ir.affine.AffineExpression.Dimension;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineExpression.Symbol;
import dev.stride.core.math.LinearForm;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * An affine expression as a constant plus multiples of dimensions, symbols and quotients, like the
 * result of MLIR's {@code SimpleAffineExprFlattener}. A remainder is its dividend minus a multiple
 * of a quotient, so that such pairs cancel.
 */
public final class AffineSum {
  private static final Literal ONE = new Literal(1);

  private final Map<AffineExpression, Long> factors = new LinkedHashMap<>();
  private final Budget budget;
  private long constant;

  private AffineSum(Budget budget) {
    this.budget = budget;
  }

  /** Gathers like terms and cancels common factors, unless that overflows or grows too deep. */
  public static AffineExpression simplify(AffineExpression expression, Budget budget) {
    if (!(expression instanceof Binary)) {
      return expression;
    }
    try {
      AffineExpression simpler = of(expression, budget).toExpression();
      return simpler.depth() <= AffineExpression.MAX_DEPTH ? simpler : expression;
    } catch (ArithmeticException overflow) {
      return expression;
    }
  }

  /**
   * Returns an expression as a linear polynomial. Unlike {@link #simplify}, it takes products,
   * quotients and remainders as variables, just as they are written.
   */
  public static Polynomial flatten(AffineExpression expression, Budget budget) {
    LinearForm<Map<Object, Integer>> sum = new LinearForm<>();
    forEachTerm(
        expression,
        1,
        budget,
        (term, factor) ->
            sum.add(
                term instanceof Literal ? Map.of() : Map.of(term, 1), BigInteger.valueOf(factor)));
    return new Polynomial(sum.terms());
  }

  /** Visits the summands with their constant factors. A constant is a multiple of 1. */
  private static void forEachTerm(
      AffineExpression sum, long factor, Budget budget, ObjLongConsumer<AffineExpression> visitor) {
    budget.tick();
    if (sum instanceof Literal literal) {
      visitor.accept(ONE, Math.multiplyExact(factor, literal.value()));
    } else if (sum instanceof Binary add && add.operator() == Operator.ADD) {
      forEachTerm(add.left(), factor, budget, visitor);
      forEachTerm(add.right(), factor, budget, visitor);
    } else if (sum instanceof Binary product
        && product.operator() == Operator.MULTIPLY
        && product.right() instanceof Literal literal) {
      forEachTerm(product.left(), Math.multiplyExact(factor, literal.value()), budget, visitor);
    } else {
      visitor.accept(sum, factor);
    }
  }

  private static AffineSum of(AffineExpression expression, Budget budget) {
    AffineSum sum = new AffineSum(budget);
    forEachTerm(expression, 1, budget, sum::addTerm);
    return sum;
  }

  private void addTerm(AffineExpression term, long factor) {
    if (term instanceof Literal) {
      constant = Math.addExact(constant, factor);
    } else if (term instanceof Binary binary) {
      addBinary(
          binary.operator(), binary.left(), of(binary.right(), budget).toExpression(), factor);
    } else {
      addAtom(term, factor);
    }
  }

  private void addBinary(
      Operator operator, AffineExpression left, AffineExpression right, long factor) {
    if (operator == Operator.MULTIPLY && right instanceof Literal literal) {
      forEachTerm(left, Math.multiplyExact(factor, literal.value()), budget, this::addTerm);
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
    if (atom.size() > 16 * AffineExpression.MAX_DEPTH
        || atom.depth() > AffineExpression.MAX_DEPTH) {
      throw new ArithmeticException("the expression grows");
    }
    factors.merge(atom, factor, Math::addExact);
  }

  private void addAll(AffineSum other, long factor) {
    other.factors.forEach((atom, each) -> addAtom(atom, Math.multiplyExact(each, factor)));
    constant = Math.addExact(constant, Math.multiplyExact(other.constant, factor));
  }

  private AffineSum divided(Operator operator, long divisor) {
    long common = AffineSimplifier.gcd(divisor, constant);
    for (long factor : factors.values()) {
      common = AffineSimplifier.gcd(common, factor);
    }
    AffineSum reduced = new AffineSum(budget);
    for (Map.Entry<AffineExpression, Long> entry : factors.entrySet()) {
      reduced.addAtom(entry.getKey(), entry.getValue() / common);
    }
    reduced.constant = constant / common;
    if (common == divisor) {
      return reduced;
    }
    AffineExpression quotient =
        reduced.toExpression().combine(operator, new Literal(divisor / common));
    AffineSum result = new AffineSum(budget);
    if (quotient instanceof Literal literal) {
      result.constant = literal.value();
    } else {
      result.addAtom(quotient, 1);
    }
    return result;
  }

  /** Sums the dimensions, the symbols, the other terms in their order, and then the constant. */
  private AffineExpression toExpression() {
    List<AffineExpression> atoms = new ArrayList<>(factors.keySet());
    atoms.sort(Comparator.comparingLong(AffineSum::rank));
    AffineExpression sum = new Literal(0);
    for (AffineExpression atom : atoms) {
      sum = sum.plus(atom.times(requireNonNull(factors.get(atom))));
      if (sum.depth() > AffineExpression.MAX_DEPTH) {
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
