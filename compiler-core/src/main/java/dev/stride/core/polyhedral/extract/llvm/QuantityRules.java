package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the integer operators and comparisons do to quantities. */
final class QuantityRules {
  private QuantityRules() {}

  /** Null if the result is no polynomial. */
  static @Nullable AffineValue apply(
      Formula.Binary binary, AffineValue left, AffineValue right, int width) {
    boolean exact = (binary.flags() & Flags.NSW) != 0;
    Polynomial first = left.number();
    Polynomial second = right.number();
    return switch (binary.operator()) {
      case ADD -> left.combine(right, first.plus(second), exact);
      case SUBTRACT -> left.combine(right, first.minus(second), exact);
      case MULTIPLY -> left.combine(right, QuasiAffine.product(first, second), exact);
      case OR ->
          (binary.flags() & Flags.DISJOINT) == 0
              ? null
              : left.combine(right, first.plus(second), true);
      case SIGNED_MAXIMUM, SIGNED_MINIMUM ->
          extreme(binary, left.signed(width), right.signed(width), true);
      case UNSIGNED_MAXIMUM, UNSIGNED_MINIMUM ->
          extreme(binary, left.unsigned(width), right.unsigned(width), false);
      default ->
          second.isConstant()
              ? byConstant(
                  binary,
                  left.assuming(right.assumptions()),
                  IntegerOperator.signed(second.constant(), width),
                  width)
              : null;
    };
  }

  private static AffineValue extreme(
      Formula.Binary binary, AffineValue left, AffineValue right, boolean exact) {
    boolean greatest =
        binary.operator() == IntegerOperator.SIGNED_MAXIMUM
            || binary.operator() == IntegerOperator.UNSIGNED_MAXIMUM;
    return left.combine(
        right, QuasiAffine.extreme(greatest, List.of(left.number(), right.number())), exact);
  }

  private static @Nullable AffineValue byConstant(
      Formula.Binary binary, AffineValue left, BigInteger constant, int width) {
    IntegerOperator operator = binary.operator();
    if (operator.shifts()) {
      return (constant.signum() < 0 || constant.compareTo(BigInteger.valueOf(width)) >= 0)
          ? null
          : shift(binary, left, BigInteger.ONE.shiftLeft(constant.intValue()), width);
    } else if (operator == IntegerOperator.AND) {
      return mask(left, constant);
    } else if (operator == IntegerOperator.XOR) {
      return constant.equals(BigInteger.ONE.negate())
          ? left.with(left.number().negate().plus(-1), left.isExact())
          : null;
    } else if (constant.signum() == 0) {
      return null;
    }
    return operator.isUnsigned()
        ? divideUnsigned(operator, left.unsigned(width), IntegerOperator.unsigned(constant, width))
        : divideSigned(operator, left.signed(width), constant);
  }

  private static AffineValue shift(
      Formula.Binary binary, AffineValue left, BigInteger power, int width) {
    if (binary.operator() == IntegerOperator.SHIFT_LEFT) {
      return left.with(
          left.number().times(power), left.isExact() && (binary.flags() & Flags.NSW) != 0);
    } else if (binary.operator() == IntegerOperator.UNSIGNED_SHIFT_RIGHT) {
      return divideUnsigned(IntegerOperator.UNSIGNED_DIVIDE, left.unsigned(width), power);
    }
    AffineValue signed = left.signed(width);
    return signed.with(QuasiAffine.floor(signed.number(), power), true);
  }

  /** A mask that is one run of ones keeps the difference of two remainders. */
  private static @Nullable AffineValue mask(AffineValue left, BigInteger mask) {
    if (mask.signum() == 0) {
      return null;
    }
    BigInteger low = BigInteger.ONE.shiftLeft(mask.getLowestSetBit());
    BigInteger high = mask.add(low);
    Polynomial dropped = QuasiAffine.modulo(left.number(), low);
    if (high.signum() == 0) {
      return left.with(left.number().minus(dropped), left.isExact());
    }
    return (high.signum() > 0 && high.bitCount() == 1)
        ? left.with(QuasiAffine.modulo(left.number(), high).minus(dropped), true)
        : null;
  }

  /** The result is exact only if its top bit is sure to be clear. */
  private static AffineValue divideUnsigned(
      IntegerOperator operator, AffineValue left, BigInteger divisor) {
    return operator == IntegerOperator.UNSIGNED_DIVIDE
        ? left.with(
            QuasiAffine.floor(left.number(), divisor), divisor.compareTo(BigInteger.ONE) > 0)
        : left.with(QuasiAffine.modulo(left.number(), divisor), false);
  }

  /** It rounds towards zero. */
  private static AffineValue divideSigned(
      IntegerOperator operator, AffineValue left, BigInteger divisor) {
    Polynomial number = left.number();
    Polynomial quotient =
        QuasiAffine.choice(
            Constraint.test(number, Constraint.Sign.NON_NEGATIVE),
            QuasiAffine.floor(number, divisor.abs()),
            QuasiAffine.floor(number.negate(), divisor.abs()).negate());
    return left.with(
        operator == IntegerOperator.SIGNED_DIVIDE
            ? quotient.times(BigInteger.valueOf(divisor.signum()))
            : number.minus(quotient.times(divisor.abs())),
        true);
  }

  static AffineCondition compare(
      ICmpPredicate condition, AffineValue left, AffineValue right, int width) {
    if (condition.isEquality() && (left.needsAssumption(width) || right.needsAssumption(width))) {
      // Their bits are equal just when they are, unless they are a whole period apart.
      return compareNumbers(condition, left.assuming(near(left, right, width)), right);
    } else if (condition.isEquality() || condition.isSigned()) {
      return compareNumbers(condition, left.signed(width), right.signed(width));
    } else if (left.number().isConstant() && !right.number().isConstant()) {
      return compare(condition.swapped(), right, left, width);
    } else if (right.number().isConstant() && left.isExact()) {
      return againstConstant(condition, left, right.signed(width));
    }
    return compareNumbers(condition, left.unsigned(width), right.unsigned(width));
  }

  private static Set<NoWrapAssumption> near(AffineValue left, AffineValue right, int width) {
    BigInteger most = Interval.ofWidth(width, false).max();
    return Set.of(
        new NoWrapAssumption(
            left.number().minus(right.number()), new Interval(most.negate(), most)));
  }

  /** Unsigned, a negative number is greater than all that are not. */
  private static AffineCondition againstConstant(
      ICmpPredicate condition, AffineValue left, AffineValue right) {
    if (condition.holds(1)) {
      return againstConstant(condition.inverse(), left, right).not();
    }
    AffineCondition below = compareNumbers(condition, left, right);
    AffineCondition isPlain =
        AffineCondition.of(Constraint.test(left.number(), Constraint.Sign.NON_NEGATIVE));
    return right.number().constant().signum() >= 0 ? isPlain.and(below) : isPlain.or(below);
  }

  /** Of two quantities whose numbers are what the condition reads. */
  static AffineCondition compareNumbers(
      ICmpPredicate condition, AffineValue left, AffineValue right) {
    Polynomial difference = left.number().minus(right.number());
    Constraint constraint =
        condition.isEquality()
            ? Constraint.test(
                difference, condition.holds(0) ? Constraint.Sign.ZERO : Constraint.Sign.NON_ZERO)
            : Constraint.test(
                (condition.holds(1) ? difference : difference.negate())
                    .plus(condition.holds(0) ? 0 : -1),
                Constraint.Sign.NON_NEGATIVE);
    return new AffineCondition(
        constraint, NoWrapAssumption.both(left.assumptions(), right.assumptions()), false);
  }
}
