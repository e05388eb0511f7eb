package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds udiv and urem. A division moves into an add, mul or addrec only if that is nuw. */
record UDivFolder(SCEVFactory algebra) {

  SCEV fold(SCEV dividend, SCEV divisor) {
    if (dividend.isConstant(0) || divisor.isConstant(1)) {
      return dividend;
    }
    SCEV simpler =
        (divisor.isConstant() && !divisor.isConstant(0)) ? byConstant(dividend, divisor) : null;
    return simpler != null ? simpler : algebra.nodes.of(Kind.QUOTIENT, dividend, divisor);
  }

  SCEV remainder(SCEV dividend, SCEV divisor) {
    int width = dividend.width();
    if (divisor.isPowerOfTwo()) {
      int bits = divisor.number().getLowestSetBit();
      return bits == 0
          ? algebra.constant(width, 0)
          : algebra.resize(algebra.resize(dividend, bits, false), width, false);
    }
    return algebra.difference(
        dividend, algebra.product(algebra.quotient(dividend, divisor), divisor));
  }

  /** Returns {@code a /u b} if an add is the expansion of {@code a urem b}, or else null. */
  @Nullable SCEV quotientBehind(SCEV sum) {
    for (SCEV addend : sum.operands()) {
      for (SCEV factor : addend.is(Kind.PRODUCT) ? addend.operands() : List.<SCEV>of()) {
        if (factor.is(Kind.QUOTIENT)
            && factor.operand(0).size() < sum.size()
            && remainder(factor.operand(0), factor.operand(1)) == sum) {
          return factor;
        }
      }
    }
    return null;
  }

  private @Nullable SCEV byConstant(SCEV dividend, SCEV divisor) {
    BigInteger number = divisor.number(false);
    return switch (dividend.kind()) {
      case CONSTANT -> algebra.constant(dividend.width(), dividend.number(false).divide(number));
      case QUOTIENT -> ofQuotient(dividend, number);
      case SUM -> isExact(dividend) ? ofSum(dividend, divisor) : null;
      case PRODUCT -> isExact(dividend) ? ofProduct(dividend, divisor) : null;
      case ADD_REC ->
          (dividend.isAffine() && dividend.step().isConstant() && isExact(dividend))
              ? ofRecurrence(dividend, divisor)
              : null;
      default -> null;
    };
  }

  private boolean isExact(SCEV expression) {
    return algebra.wraps().has(expression, NoWrapFlags.UNSIGNED);
  }

  private @Nullable SCEV ofQuotient(SCEV inner, BigInteger divisor) {
    if (!inner.operand(1).isConstant() || inner.operand(1).isConstant(0)) {
      return null;
    }
    BigInteger both = inner.operand(1).number(false).multiply(divisor);
    return both.bitLength() > inner.width()
        ? algebra.constant(inner.width(), 0)
        : algebra.quotient(inner.operand(0), algebra.constant(inner.width(), both));
  }

  /** Returns the quotient if the division folds and leaves no remainder, or else null. */
  private @Nullable SCEV divided(SCEV part, SCEV divisor) {
    SCEV quotient = algebra.quotient(part, divisor);
    return (!quotient.is(Kind.QUOTIENT) && algebra.product(quotient, divisor) == part)
        ? quotient
        : null;
  }

  private @Nullable SCEV ofSum(SCEV sum, SCEV divisor) {
    List<SCEV> parts = new ArrayList<>();
    for (SCEV addend : sum.operands()) {
      SCEV part = divided(addend, divisor);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return algebra.sum(parts);
  }

  private @Nullable SCEV ofProduct(SCEV product, SCEV divisor) {
    List<SCEV> factors = new ArrayList<>(product.operands());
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
      SCEV part = divided(factors.get(index), divisor);
      if (part != null) {
        factors.set(index, part);
        return algebra.product(factors);
      }
    }
    return null;
  }

  private @Nullable SCEV ofRecurrence(SCEV recurrence, SCEV divisor) {
    BigInteger step = recurrence.step().number(false);
    SCEV start = recurrence.start();
    if (step.mod(divisor.number(false)).signum() == 0) {
      return algebra.recurrence(
          recurrence.loop(),
          algebra.quotient(start, divisor),
          algebra.quotient(recurrence.step(), divisor),
          NoWrapFlags.UNSIGNED);
    } else if (!start.isConstant() || divisor.number(false).mod(step).signum() != 0) {
      return null;
    }
    // Rounding the start down to a multiple of the step does not change the quotient.
    SCEV aligned = algebra.constant(start.width(), start.number(false).divide(step).multiply(step));
    return algebra.nodes.of(
        Kind.QUOTIENT,
        algebra.recurrence(recurrence.loop(), aligned, recurrence.step(), NoWrapFlags.UNSIGNED),
        divisor);
  }
}
