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
 * Splits a SCEV by its structure into {@code quotient * divisor + remainder}, like {@code
 * llvm::SCEVDivision}. The parts inherit no wrap flags.
 */
record SCEVDivision(SCEV quotient, SCEV remainder) {
  static SCEVDivision of(SCEV dividend, SCEV divisor, SCEVFactory factory) {
    SCEV zero = factory.constant(dividend.width(), 0);
    SCEVDivision none = new SCEVDivision(zero, dividend);
    if (dividend.width() != divisor.width()) {
      return none;
    } else if (dividend == divisor || divisor.isConstant(1)) {
      return new SCEVDivision(
          dividend == divisor ? factory.constant(dividend.width(), 1) : dividend, zero);
    } else if (divisor.is(Kind.MUL)) {
      SCEVDivision result = new SCEVDivision(dividend, zero);
      for (SCEV factor : divisor.operands()) {
        result = result.isExact() ? of(result.quotient, factor, factory) : result;
      }
      if (result.isExact()) {
        return result;
      }
      return (dividend.is(Kind.ADD) || dividend.isAffine())
          ? ofParts(dividend, divisor, factory)
          : none;
    } else if (dividend.isConstant() && divisor.isConstant() && !divisor.isConstant(0)) {
      BigInteger[] both = dividend.number().divideAndRemainder(divisor.number());
      return new SCEVDivision(
          factory.constant(zero.width(), both[0]), factory.constant(zero.width(), both[1]));
    } else if (dividend.is(Kind.ADD) || dividend.isAffine()) {
      return ofParts(dividend, divisor, factory);
    }
    List<SCEV> factors = new ArrayList<>(dividend.is(Kind.MUL) ? dividend.operands() : List.of());
    for (int index = 0; index < factors.size(); index++) {
      SCEVDivision part = of(factors.get(index), divisor, factory);
      if (part.isExact()) {
        factors.set(index, part.quotient);
        return new SCEVDivision(factory.mulExpr(factors), zero);
      }
    }
    return none;
  }

  private static SCEVDivision ofParts(SCEV dividend, SCEV divisor, SCEVFactory factory) {
    Map<SCEV, SCEVDivision> parts = new HashMap<>();
    Function<SCEV, SCEVDivision> divided =
        part -> parts.computeIfAbsent(part, key -> of(part, divisor, factory));
    return new SCEVDivision(
        factory.rebuild(dividend, part -> divided.apply(part).quotient),
        factory.rebuild(dividend, part -> divided.apply(part).remainder));
  }

  boolean isExact() {
    return remainder.isConstant(0);
  }
}
