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
  private final SCEVFactory algebra;
  private final Formula.Binary binary;
  private final int width;
  private final SCEV left;
  private final SCEV right;

  BinaryOpBuilder(ValueTable table, Formula.Binary binary, int width) {
    this.table = table;
    this.algebra = table.algebra;
    this.binary = binary;
    this.width = width;
    boolean swaps = binary.operator().isCommutative() && table.of(binary.left()).isConstant();
    this.left = table.of(swaps ? binary.right() : binary.left());
    this.right = table.of(swaps ? binary.left() : binary.right());
  }

  @Nullable SCEV translate() {
    if (left.isConstant() && right.isConstant()) {
      BigInteger number = binary.operator().apply(left.number(), right.number(), width);
      return number == null ? null : algebra.constant(width, number);
    }
    return switch (binary.operator()) {
      // Among operands of equal complexity, opt prints the right one first.
      case ADD -> algebra.sum(right, left);
      case SUBTRACT -> algebra.difference(left, right);
      case MULTIPLY -> algebra.product(right, left);
      case UNSIGNED_DIVIDE -> algebra.quotient(left, right);
      case UNSIGNED_REMAINDER -> algebra.remainder(left, right);
      case UNSIGNED_CEILING_DIVIDE -> algebra.ceilingQuotient(left, right);
      case SIGNED_DIVIDE, SIGNED_FLOOR_DIVIDE ->
          areNonNegative() ? algebra.quotient(left, right) : null;
      case SIGNED_CEILING_DIVIDE -> areNonNegative() ? algebra.ceilingQuotient(left, right) : null;
      case SIGNED_REMAINDER -> areNonNegative() ? algebra.remainder(left, right) : null;
      case SHIFT_LEFT -> shift(right) < 0 ? null : algebra.product(left, power(shift(right)));
      case UNSIGNED_SHIFT_RIGHT ->
          shift(right) < 0 ? null : algebra.quotient(left, power(shift(right)));
      case SIGNED_SHIFT_RIGHT -> shift(right) < 0 ? null : signExtension(shift(right));
      case AND -> and();
      case OR -> or();
      case XOR -> exclusiveOr();
      case SIGNED_MAXIMUM -> algebra.extreme(Kind.SIGNED_MAXIMUM, left, right);
      case UNSIGNED_MAXIMUM -> algebra.extreme(Kind.UNSIGNED_MAXIMUM, left, right);
      case SIGNED_MINIMUM -> algebra.extreme(Kind.SIGNED_MINIMUM, left, right);
      case UNSIGNED_MINIMUM -> algebra.extreme(Kind.UNSIGNED_MINIMUM, left, right);
    };
  }

  private boolean areNonNegative() {
    return algebra.isNonNegative(left) && algebra.isNonNegative(right);
  }

  /** Returns a shift amount that is a constant below the width, or else -1. */
  private int shift(SCEV amount) {
    return (amount.isConstant() && amount.number(false).compareTo(BigInteger.valueOf(width)) < 0)
        ? amount.number(false).intValue()
        : -1;
  }

  private SCEV power(int exponent) {
    return algebra.constant(width, ONE.shiftLeft(exponent));
  }

  /** Matches {@code ashr(shl(x, n) + c, m)}, with optional c, as a sext of the low bits. */
  private @Nullable SCEV signExtension(int amount) {
    if (amount == 0) {
      return left;
    }
    Formula.Binary addition = withConstant(binary.left(), IntegerOperator.ADD);
    Formula.Binary shifted =
        withConstant(
            addition != null ? addition.left() : binary.left(), IntegerOperator.SHIFT_LEFT);
    if (shifted == null || shift(table.of(shifted.right())) < amount) {
      return null;
    }
    int kept = width - amount;
    SCEV low =
        algebra.times(
            algebra.resize(table.of(shifted.left()), kept, false),
            ONE.shiftLeft(shift(table.of(shifted.right())) - amount));
    BigInteger added =
        addition == null ? ZERO : table.of(addition.right()).number().shiftRight(amount);
    return algebra.resize(algebra.sum(low, algebra.constant(kept, added)), width, true);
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
      SCEV both = width == 1 ? algebra.extreme(Kind.UNSIGNED_MINIMUM, left, right) : null;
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
    SCEV field = algebra.resize(withoutLowBits(low), mask.bitLength() - low, false);
    return algebra.product(algebra.resize(field, width, false), power(low));
  }

  /** Shifts right, leaving the top {@code count} bits arbitrary, so a wrapping mul divides too. */
  private SCEV withoutLowBits(int count) {
    int common = left.isScaled() ? Math.min(count, left.operand(0).number().getLowestSetBit()) : 0;
    if (common == 0) {
      return algebra.quotient(left, power(count));
    }
    List<SCEV> factors = new ArrayList<>(left.operands());
    factors.set(0, algebra.constant(width, factors.get(0).number().shiftRight(common)));
    return algebra.quotient(algebra.product(factors), power(count - common));
  }

  private @Nullable SCEV or() {
    if ((binary.flags() & Flags.DISJOINT) != 0) {
      return algebra.sum(right, left);
    }
    return width == 1 ? algebra.extreme(Kind.UNSIGNED_MAXIMUM, left, right) : null;
  }

  private @Nullable SCEV exclusiveOr() {
    if (width == 1 || (right.isConstant() && right.number().getLowestSetBit() == width - 1)) {
      return algebra.sum(left, right);
    } else if (right.isConstant(-1)) {
      return algebra.complement(left);
    }
    // Match an xor that flips all the bits of a masked field.
    int bits = left.is(Kind.ZERO_EXTEND) ? left.operand(0).width() : 0;
    boolean flipsField =
        bits > 0
            && right == algebra.plus(power(bits), -1)
            && withConstant(binary.left(), IntegerOperator.AND) != null;
    return flipsField ? algebra.resize(algebra.complement(left.operand(0)), width, false) : null;
  }
}
