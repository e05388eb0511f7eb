package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * An expression taken apart by its structure as {@code quotient * divisor + remainder}. No flag is
 * inherited.
 */
record SCEVDivision(SCEV quotient, SCEV remainder) {
  static SCEVDivision of(SCEV dividend, SCEV divisor, SCEVFactory algebra) {
    SCEV zero = algebra.constant(dividend.width(), 0);
    SCEVDivision none = new SCEVDivision(zero, dividend);
    if (dividend.width() != divisor.width()) {
      return none;
    } else if (dividend == divisor || divisor.isConstant(1)) {
      return new SCEVDivision(
          dividend == divisor ? algebra.constant(dividend.width(), 1) : dividend, zero);
    } else if (divisor.is(Kind.PRODUCT)) {
      SCEVDivision result = new SCEVDivision(dividend, zero);
      for (SCEV factor : divisor.operands()) {
        result = result.isExact() ? of(result.quotient, factor, algebra) : result;
      }
      if (result.isExact()) {
        return result;
      }
      return (dividend.is(Kind.SUM) || dividend.isAffine())
          ? ofParts(dividend, divisor, algebra)
          : none;
    } else if (dividend.isConstant() && divisor.isConstant() && !divisor.isConstant(0)) {
      BigInteger[] both = dividend.number().divideAndRemainder(divisor.number());
      return new SCEVDivision(
          algebra.constant(zero.width(), both[0]), algebra.constant(zero.width(), both[1]));
    } else if (dividend.is(Kind.SUM) || dividend.isAffine()) {
      return ofParts(dividend, divisor, algebra);
    }
    List<SCEV> factors =
        new ArrayList<>(dividend.is(Kind.PRODUCT) ? dividend.operands() : List.of());
    for (int index = 0; index < factors.size(); index++) {
      SCEVDivision part = of(factors.get(index), divisor, algebra);
      if (part.isExact()) {
        factors.set(index, part.quotient);
        return new SCEVDivision(algebra.product(factors), zero);
      }
    }
    return none;
  }

  private static SCEVDivision ofParts(SCEV dividend, SCEV divisor, SCEVFactory algebra) {
    Map<SCEV, SCEVDivision> parts = new HashMap<>();
    Function<SCEV, SCEVDivision> divided =
        part -> parts.computeIfAbsent(part, key -> of(part, divisor, algebra));
    return new SCEVDivision(
        algebra.rebuild(dividend, part -> divided.apply(part).quotient),
        algebra.rebuild(dividend, part -> divided.apply(part).remainder));
  }

  boolean isExact() {
    return remainder.isConstant(0);
  }
}
