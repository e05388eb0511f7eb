package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.Expression.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds unsigned division. It goes into a sum, a product or a recurrence only if that does not
 * wrap.
 */
final class Quotients {
  private final Algebra algebra;

  Quotients(Algebra algebra) {
    this.algebra = algebra;
  }

  Expression fold(Expression dividend, Expression divisor) {
    if (dividend.isConstant(0) || divisor.isConstant(1)) {
      return dividend;
    }
    Expression simpler =
        (divisor.isConstant() && !divisor.isConstant(0)) ? byConstant(dividend, divisor) : null;
    return simpler != null ? simpler : algebra.nodes.of(Kind.QUOTIENT, dividend, divisor);
  }

  Expression remainder(Expression dividend, Expression divisor) {
    int width = dividend.width();
    if (divisor.isConstant() && divisor.number(false).bitCount() == 1) {
      int bits = divisor.number().getLowestSetBit();
      return bits == 0
          ? algebra.constant(width, 0)
          : algebra.resize(algebra.resize(dividend, bits, false), width, false);
    }
    return algebra.difference(
        dividend, algebra.product(algebra.quotient(dividend, divisor), divisor));
  }

  /** The quotient whose remainder a sum is, if it is one. */
  @Nullable Expression quotientBehind(Expression sum) {
    for (Expression addend : sum.operands()) {
      for (Expression factor :
          addend.is(Kind.PRODUCT) ? addend.operands() : List.<Expression>of()) {
        if (factor.is(Kind.QUOTIENT)
            && factor.operand(0).size() < sum.size()
            && remainder(factor.operand(0), factor.operand(1)) == sum) {
          return factor;
        }
      }
    }
    return null;
  }

  private @Nullable Expression byConstant(Expression dividend, Expression divisor) {
    BigInteger number = divisor.number(false);
    return switch (dividend.kind()) {
      case CONSTANT -> algebra.constant(dividend.width(), dividend.number(false).divide(number));
      case QUOTIENT -> ofQuotient(dividend, number);
      case SUM -> isExact(dividend) ? ofSum(dividend, divisor) : null;
      case PRODUCT -> isExact(dividend) ? ofProduct(dividend, divisor) : null;
      case RECURRENCE ->
          (dividend.isAffine() && dividend.step().isConstant() && isExact(dividend))
              ? ofRecurrence(dividend, divisor)
              : null;
      default -> null;
    };
  }

  private boolean isExact(Expression expression) {
    return algebra.wraps().has(expression, Wraps.UNSIGNED);
  }

  private @Nullable Expression ofQuotient(Expression inner, BigInteger divisor) {
    if (!inner.operand(1).isConstant() || inner.operand(1).isConstant(0)) {
      return null;
    }
    BigInteger both = inner.operand(1).number(false).multiply(divisor);
    return both.bitLength() > inner.width()
        ? algebra.constant(inner.width(), 0)
        : algebra.quotient(inner.operand(0), algebra.constant(inner.width(), both));
  }

  /** Null unless it leaves no remainder. */
  private @Nullable Expression divided(Expression part, Expression divisor) {
    Expression quotient = algebra.quotient(part, divisor);
    return (!quotient.is(Kind.QUOTIENT) && algebra.product(quotient, divisor) == part)
        ? quotient
        : null;
  }

  private @Nullable Expression ofSum(Expression sum, Expression divisor) {
    List<Expression> parts = new ArrayList<>();
    for (Expression addend : sum.operands()) {
      Expression part = divided(addend, divisor);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return algebra.sum(parts);
  }

  private @Nullable Expression ofProduct(Expression product, Expression divisor) {
    List<Expression> factors = new ArrayList<>(product.operands());
    BigInteger common =
        product.isScaled() ? factors.get(0).number(false).gcd(divisor.number(false)) : ONE;
    if (!common.equals(ONE)) {
      factors.set(
          0, algebra.constant(product.width(), factors.get(0).number(false).divide(common)));
      return algebra.quotient(
          algebra.product(factors),
          algebra.constant(product.width(), divisor.number(false).divide(common)));
    }
    for (int index = 0; index < factors.size(); index++) {
      Expression part = divided(factors.get(index), divisor);
      if (part != null) {
        factors.set(index, part);
        return algebra.product(factors);
      }
    }
    return null;
  }

  private @Nullable Expression ofRecurrence(Expression recurrence, Expression divisor) {
    BigInteger step = recurrence.step().number(false);
    Expression start = recurrence.start();
    if (step.mod(divisor.number(false)).signum() == 0) {
      return algebra.recurrence(
          recurrence.loop(),
          algebra.quotient(start, divisor),
          algebra.quotient(recurrence.step(), divisor),
          Wraps.UNSIGNED);
    } else if (!start.isConstant() || divisor.number(false).mod(step).signum() != 0) {
      return null;
    }
    // What the start has beyond a multiple of the step never reaches the quotient.
    Expression aligned =
        algebra.constant(start.width(), start.number(false).divide(step).multiply(step));
    return algebra.nodes.of(
        Kind.QUOTIENT,
        algebra.recurrence(recurrence.loop(), aligned, recurrence.step(), Wraps.UNSIGNED),
        divisor);
  }
}
