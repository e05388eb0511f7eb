package dev.stride.core.validate.smt;

import dev.stride.core.math.IntegerOperator;
import org.jspecify.annotations.Nullable;

/** The functions of SMT-LIB's theories of Booleans and bit vectors that terms are made of. */
enum Operator {
  CONSTANT(""),
  VARIABLE(""),
  NOT("not"),
  AND("and"),
  OR("or"),
  ITE("ite"),
  EQUAL("="),
  BVULT("bvult"),
  BVSLT("bvslt"),
  BVADD("bvadd"),
  BVSUB("bvsub"),
  BVMUL("bvmul"),
  BVUDIV("bvudiv"),
  BVUREM("bvurem"),
  BVSDIV("bvsdiv"),
  BVSREM("bvsrem"),
  BVAND("bvand"),
  BVOR("bvor"),
  BVXOR("bvxor"),
  BVSHL("bvshl"),
  BVLSHR("bvlshr"),
  BVASHR("bvashr"),
  CONCAT("concat"),
  EXTRACT("extract"),
  ZERO_EXTEND("zero_extend"),
  SIGN_EXTEND("sign_extend");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  String symbol() {
    return symbol;
  }

  /** Returns the integer operator that computes the same wherever it is defined, or null. */
  @Nullable IntegerOperator arithmetic() {
    return switch (this) {
      case BVADD,
          BVSUB,
          BVMUL,
          BVUDIV,
          BVUREM,
          BVSDIV,
          BVSREM,
          BVAND,
          BVOR,
          BVXOR,
          BVSHL,
          BVLSHR,
          BVASHR ->
          IntegerOperator.valueOf(name().substring("BV".length()));
      default -> null;
    };
  }

  /** Estimates the size of the circuit that the solver makes for a result of this width. */
  long gates(long width) {
    return switch (this) {
      case CONSTANT, CONCAT, EXTRACT, ZERO_EXTEND, SIGN_EXTEND -> 1;
      case BVMUL -> width * width;
      case BVUDIV, BVUREM, BVSDIV, BVSREM -> 4 * width * width;
      case BVSHL, BVLSHR, BVASHR -> width * (Long.SIZE - Long.numberOfLeadingZeros(width));
      default -> width + 1;
    };
  }
}
