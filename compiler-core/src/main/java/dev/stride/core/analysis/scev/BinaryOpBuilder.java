package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.value.KnownBits;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates an integer binary operation. Bitwise ones have a SCEV only in some patterns. */
final class BinaryOpBuilder {
  private final ValueTable table;
  private final SCEVFactory factory;
  private final Formula.Binary binary;
  private final int width;
  private final SCEV left;
  private final SCEV right;

  BinaryOpBuilder(ValueTable table, Formula.Binary binary, int width) {
    this.table = table;
    this.factory = table.factory;
    this.binary = binary;
    this.width = width;
    boolean swaps = binary.operator().isCommutative() && table.of(binary.left()).isConstant();
    this.left = table.of(swaps ? binary.right() : binary.left());
    this.right = table.of(swaps ? binary.left() : binary.right());
  }

  @Nullable SCEV translate() {
    if (left.isConstant() && right.isConstant()) {
      BigInteger number = binary.operator().apply(left.number(), right.number(), width);
      return number == null ? null : factory.constant(width, number);
    }
    return switch (binary.operator()) {
      // Among operands of equal complexity, opt prints the right one first.
      case ADD -> factory.addExpr(right, left);
      case SUB -> factory.minus(left, right);
      case MUL -> factory.mulExpr(right, left);
      case UDIV -> factory.udivExpr(left, right);
      case UREM -> factory.uremExpr(left, right);
      case CEIL_UDIV -> factory.udivCeil(left, right);
      case SDIV, FLOOR_SDIV -> areNonNegative() ? factory.udivExpr(left, right) : null;
      case CEIL_SDIV -> areNonNegative() ? factory.udivCeil(left, right) : null;
      case SREM -> areNonNegative() ? factory.uremExpr(left, right) : null;
      case SHL ->
          shiftAmount(right) < 0 ? null : factory.mulExpr(left, powerOfTwo(shiftAmount(right)));
      case LSHR ->
          shiftAmount(right) < 0 ? null : factory.udivExpr(left, powerOfTwo(shiftAmount(right)));
      case ASHR -> shiftAmount(right) < 0 ? null : signExtension(shiftAmount(right));
      case AND -> and();
      case OR -> or();
      case XOR -> xor();
      case SMAX -> factory.minMaxExpr(Kind.SMAX, left, right);
      case UMAX -> factory.minMaxExpr(Kind.UMAX, left, right);
      case SMIN -> factory.minMaxExpr(Kind.SMIN, left, right);
      case UMIN -> factory.minMaxExpr(Kind.UMIN, left, right);
    };
  }

  private boolean areNonNegative() {
    return factory.isNonNegative(left) && factory.isNonNegative(right);
  }

  /** Returns a shift amount that is a constant below the width, or else -1. */
  private int shiftAmount(SCEV amount) {
    return (amount.isConstant() && amount.number(false).compareTo(BigInteger.valueOf(width)) < 0)
        ? amount.number(false).intValue()
        : -1;
  }

  private SCEV powerOfTwo(int exponent) {
    return factory.constant(width, ONE.shiftLeft(exponent));
  }

  /** Matches {@code ashr(shl(x, n) + c, m)}, with optional c, as a sext of the low bits. */
  private @Nullable SCEV signExtension(int amount) {
    if (amount == 0) {
      return left;
    }
    Formula.Binary addition = withConstant(binary.left(), IntegerOperator.ADD);
    Formula.Binary shifted =
        withConstant(addition != null ? addition.left() : binary.left(), IntegerOperator.SHL);
    if (shifted == null || shiftAmount(table.of(shifted.right())) < amount) {
      return null;
    }
    int kept = width - amount;
    SCEV low =
        factory.times(
            factory.resize(table.of(shifted.left()), kept, false),
            ONE.shiftLeft(shiftAmount(table.of(shifted.right())) - amount));
    BigInteger added =
        addition == null ? ZERO : table.of(addition.right()).number().shiftRight(amount);
    return factory.resize(factory.addExpr(low, factory.constant(kept, added)), width, true);
  }

  private Formula.@Nullable Binary withConstant(Value value, IntegerOperator operator) {
    return (Formula.of(value) instanceof Formula.Binary inner
            && inner.operator() == operator
            && table.of(inner.right()).isConstant())
        ? inner
        : null;
  }

  /** Translates a contiguous mask as a bit field. Gaps must be known zeros of the operand. */
  private @Nullable SCEV and() {
    if (!right.isConstant() || right.isConstant(0) || right.isConstant(-1)) {
      SCEV both = width == 1 ? factory.minMaxExpr(Kind.UMIN, left, right) : null;
      return right.isConstant(0) ? right : right.isConstant(-1) ? left : both;
    }
    BigInteger mask = right.number(false);
    int low = mask.getLowestSetBit();
    BigInteger gaps = ONE.shiftLeft(mask.bitLength()).subtract(ONE.shiftLeft(low)).andNot(mask);
    KnownBits known =
        gaps.signum() == 0
            ? null
            : KnownBits.of(table.of(binary.left()).isConstant() ? binary.right() : binary.left());
    if (gaps.signum() != 0 && (known == null || (gaps.longValue() & ~known.zeros()) != 0)) {
      return null;
    }
    SCEV field = factory.resize(withoutLowBits(low), mask.bitLength() - low, false);
    return factory.mulExpr(factory.resize(field, width, false), powerOfTwo(low));
  }

  /** Shifts right, leaving the top {@code count} bits arbitrary, so a wrapping mul divides too. */
  private SCEV withoutLowBits(int count) {
    int common = left.isScaled() ? Math.min(count, left.operand(0).number().getLowestSetBit()) : 0;
    if (common == 0) {
      return factory.udivExpr(left, powerOfTwo(count));
    }
    List<SCEV> factors = new ArrayList<>(left.operands());
    factors.set(0, factory.constant(width, factors.get(0).number().shiftRight(common)));
    return factory.udivExpr(factory.mulExpr(factors), powerOfTwo(count - common));
  }

  private @Nullable SCEV or() {
    if ((binary.flags() & Flags.DISJOINT) != 0) {
      return factory.addExpr(right, left);
    }
    return width == 1 ? factory.minMaxExpr(Kind.UMAX, left, right) : null;
  }

  private @Nullable SCEV xor() {
    if (width == 1 || (right.isConstant() && right.number().getLowestSetBit() == width - 1)) {
      return factory.addExpr(left, right);
    } else if (right.isConstant(-1)) {
      return factory.not(left);
    }
    // Match an xor that flips all the bits of a masked field.
    int bits = left.is(Kind.ZERO_EXTEND) ? left.operand(0).width() : 0;
    boolean flipsField =
        bits > 0
            && right == factory.plus(powerOfTwo(bits), -1)
            && withConstant(binary.left(), IntegerOperator.AND) != null;
    return flipsField ? factory.resize(factory.not(left.operand(0)), width, false) : null;
  }
}
