package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds udiv and urem. A division moves into an add, mul or addrec only if that is nuw. */
record UDivFolder(SCEVFactory factory) {

  SCEV fold(SCEV dividend, SCEV divisor) {
    if (dividend.isConstant(0) || divisor.isConstant(1)) {
      return dividend;
    }
    SCEV folded =
        (divisor.isConstant() && !divisor.isConstant(0)) ? byConstant(dividend, divisor) : null;
    return folded != null ? folded : factory.interner.of(Kind.UDIV, dividend, divisor);
  }

  SCEV urem(SCEV dividend, SCEV divisor) {
    int width = dividend.width();
    if (divisor.isPowerOfTwo()) {
      int bits = divisor.number().getLowestSetBit();
      return bits == 0
          ? factory.constant(width, 0)
          : factory.resize(factory.resize(dividend, bits, false), width, false);
    }
    return factory.minus(dividend, factory.mulExpr(factory.udivExpr(dividend, divisor), divisor));
  }

  /** Returns {@code a /u b} if an add is the expansion of {@code a urem b}, or else null. */
  @Nullable SCEV matchURem(SCEV sum) {
    for (SCEV addend : sum.operands()) {
      for (SCEV factor : addend.is(Kind.MUL) ? addend.operands() : List.<SCEV>of()) {
        if (factor.is(Kind.UDIV)
            && factor.operand(0).size() < sum.size()
            && urem(factor.operand(0), factor.operand(1)) == sum) {
          return factor;
        }
      }
    }
    return null;
  }

  private @Nullable SCEV byConstant(SCEV dividend, SCEV divisor) {
    BigInteger number = divisor.number(false);
    return switch (dividend.kind()) {
      case CONSTANT -> factory.constant(dividend.width(), dividend.number(false).divide(number));
      case UDIV -> foldUDiv(dividend, number);
      case ADD -> isNUW(dividend) ? foldAdd(dividend, divisor) : null;
      case MUL -> isNUW(dividend) ? foldMul(dividend, divisor) : null;
      case ADD_REC ->
          (dividend.isAffine() && dividend.step().isConstant() && isNUW(dividend))
              ? foldAddRec(dividend, divisor)
              : null;
      default -> null;
    };
  }

  private boolean isNUW(SCEV expr) {
    return factory.noWrap().has(expr, NoWrapFlags.NUW);
  }

  private @Nullable SCEV foldUDiv(SCEV inner, BigInteger divisor) {
    if (!inner.operand(1).isConstant() || inner.operand(1).isConstant(0)) {
      return null;
    }
    BigInteger both = inner.operand(1).number(false).multiply(divisor);
    return both.bitLength() > inner.width()
        ? factory.constant(inner.width(), 0)
        : factory.udivExpr(inner.operand(0), factory.constant(inner.width(), both));
  }

  /** Returns the quotient if the division folds and leaves no remainder, or else null. */
  private @Nullable SCEV divideExactly(SCEV part, SCEV divisor) {
    SCEV quotient = factory.udivExpr(part, divisor);
    return (!quotient.is(Kind.UDIV) && factory.mulExpr(quotient, divisor) == part)
        ? quotient
        : null;
  }

  private @Nullable SCEV foldAdd(SCEV sum, SCEV divisor) {
    List<SCEV> parts = new ArrayList<>();
    for (SCEV addend : sum.operands()) {
      SCEV part = divideExactly(addend, divisor);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return factory.addExpr(parts);
  }

  private @Nullable SCEV foldMul(SCEV product, SCEV divisor) {
    List<SCEV> factors = new ArrayList<>(product.operands());
    BigInteger common =
        product.isScaled() ? factors.get(0).number(false).gcd(divisor.number(false)) : ONE;
    if (!common.equals(ONE)) {
      factors.set(
          0, factory.constant(product.width(), factors.get(0).number(false).divide(common)));
      return factory.udivExpr(
          factory.mulExpr(factors),
          factory.constant(product.width(), divisor.number(false).divide(common)));
    }
    for (int index = 0; index < factors.size(); index++) {
      SCEV part = divideExactly(factors.get(index), divisor);
      if (part != null) {
        factors.set(index, part);
        return factory.mulExpr(factors);
      }
    }
    return null;
  }

  private @Nullable SCEV foldAddRec(SCEV addRec, SCEV divisor) {
    BigInteger step = addRec.step().number(false);
    SCEV start = addRec.start();
    if (step.mod(divisor.number(false)).signum() == 0) {
      return factory.addRecExpr(
          addRec.loop(),
          factory.udivExpr(start, divisor),
          factory.udivExpr(addRec.step(), divisor),
          NoWrapFlags.NUW);
    } else if (!start.isConstant() || divisor.number(false).mod(step).signum() != 0) {
      return null;
    }
    // Rounding the start down to a multiple of the step does not change the quotient.
    SCEV aligned = factory.constant(start.width(), start.number(false).divide(step).multiply(step));
    return factory.interner.of(
        Kind.UDIV,
        factory.addRecExpr(addRec.loop(), aligned, addRec.step(), NoWrapFlags.NUW),
        divisor);
  }
}
