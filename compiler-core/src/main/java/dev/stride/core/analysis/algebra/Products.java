package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds products. No flag survives: a product of parts that do not wrap may well do so. */
final class Products {
  private static final int MOST_FACTORS = 32;
  private static final int MOST_RECURRENCE_OPERANDS = 8;

  private final Algebra algebra;

  Products(Algebra algebra) {
    this.algebra = algebra;
  }

  Expression fold(List<Expression> given) {
    int width = given.get(0).width();
    List<Expression> factors = new ArrayList<>();
    BigInteger number = ONE;
    for (Expression each : given) {
      boolean isOpen =
          each.is(Kind.PRODUCT) && factors.size() + each.operands().size() <= MOST_FACTORS;
      for (Expression factor : isOpen ? each.operands() : List.of(each)) {
        if (factor.isConstant()) {
          number = IntegerOperator.signed(number.multiply(factor.number()), width);
        } else {
          factors.add(factor);
        }
      }
    }
    Expression scale = algebra.constant(width, number);
    if (factors.isEmpty() || number.signum() == 0) {
      return scale;
    } else if (!scale.isConstant(1)) {
      Expression simpler = factors.size() == 1 ? scale(scale, factors.get(0)) : null;
      if (simpler != null) {
        return simpler;
      }
      factors.add(0, scale);
    }
    Expression joined = joinRecurrence(factors);
    return joined != null ? joined : algebra.nodes.of(Kind.PRODUCT, factors);
  }

  private @Nullable Expression scale(Expression scale, Expression factor) {
    if (factor.is(Kind.SUM) && distributes(scale, factor)) {
      return algebra.sum(Lists.map(factor.operands(), addend -> algebra.product(scale, addend)));
    }
    return factor.is(Kind.QUOTIENT) ? cancel(scale, factor.operand(0), factor.operand(1)) : null;
  }

  /** As in opt, only where that lets constants meet. */
  private static boolean distributes(Expression scale, Expression sum) {
    return (sum.operands().size() == 2 && hasConstantInside(sum))
        || (scale.isConstant(-1)
            && sum.operands().stream()
                .anyMatch(
                    addend ->
                        addend.isConstant() || addend.is(Kind.RECURRENCE) || isNegation(addend)));
  }

  private static boolean isNegation(Expression expression) {
    return expression.isScaled()
        && expression.operands().size() == 2
        && expression.operand(0).isConstant(-1);
  }

  private static boolean hasConstantInside(Expression expression) {
    return expression.isConstant()
        || ((expression.is(Kind.SUM) || expression.is(Kind.PRODUCT))
            && expression.operands().stream().anyMatch(Products::hasConstantInside));
  }

  /** {@code 8 * (x /u 4)} is {@code 2 * x} if the division is exact. */
  private @Nullable Expression cancel(Expression scale, Expression dividend, Expression divisor) {
    if (!divisor.isConstant()
        || divisor.number().signum() <= 0
        || divisor.number().bitCount() != 1) {
      return null;
    }
    int shift = divisor.number().getLowestSetBit();
    int common = Math.min(shift, scale.number().getLowestSetBit());
    if (common == 0 || algebra.ranges().trailingZeros(dividend) < shift) {
      return null;
    }
    Expression quotient =
        algebra.quotient(
            dividend, algebra.constant(scale.width(), divisor.number().shiftRight(common)));
    return algebra.times(quotient, scale.number().shiftRight(common));
  }

  static @Nullable Expression innermostRecurrence(List<Expression> operands) {
    Expression innermost = null;
    for (Expression operand : operands) {
      if (operand.is(Kind.RECURRENCE)
          && (innermost == null || operand.position() > innermost.position())) {
        innermost = operand;
      }
    }
    return innermost;
  }

  private @Nullable Expression joinRecurrence(List<Expression> factors) {
    Expression innermost = factors.size() == 1 ? null : innermostRecurrence(factors);
    if (innermost == null) {
      return null;
    }
    NestedLoop loop = innermost.loop();
    List<Expression> others = new ArrayList<>(factors);
    others.remove(innermost);
    List<Expression> invariant = others.stream().filter(factor -> factor.precedes(loop)).toList();
    if (!invariant.isEmpty()) {
      Expression scale = algebra.product(invariant);
      others.removeIf(factor -> factor.precedes(loop));
      others.add(algebra.rebuild(innermost, operand -> algebra.product(scale, operand)));
      return algebra.product(others);
    }
    for (Expression other : others) {
      if (other.is(Kind.RECURRENCE)
          && other.loop() == loop
          && other.operands().size() + innermost.operands().size() - 1
              <= MOST_RECURRENCE_OPERANDS) {
        others.set(others.indexOf(other), multiply(innermost, other));
        return algebra.product(others);
      }
    }
    return null;
  }

  /**
   * "k choose i" times "k choose j" is the sum over n of (n choose i) (i choose n - j) (k choose
   * n).
   */
  private Expression multiply(Expression left, Expression right) {
    List<Expression> operands = new ArrayList<>();
    for (int n = 0; n < left.operands().size() + right.operands().size() - 1; n++) {
      List<Expression> terms = new ArrayList<>();
      for (int i = 0; i <= n && i < left.operands().size(); i++) {
        for (int j = n - i; j <= n && j < right.operands().size(); j++) {
          Expression weight = algebra.constant(left.width(), choose(n, i) * choose(i, n - j));
          terms.add(algebra.product(List.of(weight, left.operand(i), right.operand(j))));
        }
      }
      operands.add(algebra.sum(terms));
    }
    return algebra.recurrence(left.loop(), operands);
  }

  private static long choose(int count, int chosen) {
    return chosen == 0 ? 1 : choose(count - 1, chosen - 1) * count / chosen;
  }
}
