package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies an {@link IntegerOperator} to two scalars. Violated {@link Flags} give poison. */
public record IntegerArithmetic(IntegerOperator operator, int width, int flags)
    implements Computation {
  /** A product or quotient of wider integers could not be interrupted at the deadline. */
  private static final int MAX_MULTIPLIED_BITS = 1 << 17;

  /** Returns the semantics of an operation that applies an operator to its two operands. */
  public static Executable of(IntegerOperator operator) {
    return (op, code) -> {
      int width = Lanes.of(op.result(), code).width();
      Lanes.emit(op, code, new IntegerArithmetic(operator, width, op.flags()));
    };
  }

  /** Charges the machine for multiplying or dividing this integer, and returns it. */
  static BigInteger chargeMultiply(BigInteger number, Machine machine) {
    if (number.bitLength() > MAX_MULTIPLIED_BITS) {
      throw StopException.exhausted(
          "it multiplies or divides numbers of more than %s bits", MAX_MULTIPLIED_BITS);
    }
    long words = number.bitLength() / Long.SIZE;
    machine.meter().spend(words * words / 16);
    return number;
  }

  @Override
  public RuntimeValue apply(Machine machine, RuntimeValue[] operands) {
    if (operands[0] instanceof Bits left && operands[1] instanceof Bits right) {
      RuntimeValue result = applyToLongs(left.value(), right.value());
      if (result != null) {
        return result;
      }
    }
    if (operator.isDivRem()) {
      requireDivisible(operands[0], operands[1]);
    }
    if (Lanes.areDefined(operands)) {
      return applyToBig(Numbers.signed(operands[0]), Numbers.signed(operands[1]), machine);
    } else if (Lanes.hasPoison(operands)) {
      return RuntimeValue.POISON;
    }
    RuntimeValue tried =
        keepsBitsApart(operands[0], operands[1])
            ? null
            : UndefSemantics.apply(machine, operands, this, width);
    if (tried != null) {
      return tried;
    }
    RuntimeValue sample = apply(machine, Lanes.samples(operands));
    BigInteger unknown =
        sample == RuntimeValue.POISON ? null : unknownBits(operands[0], operands[1]);
    return unknown == null
        ? RuntimeValue.POISON
        : PartialBits.filtered(
            PartialBits.of(sample, unknown, width), range(operands[0], operands[1]));
  }

  /** Returns a test that all results pass, for operands with undef bits. */
  private Predicate<BigInteger> range(RuntimeValue left, RuntimeValue right) {
    if (!Numbers.isDefined(right)
        && !operator.isDivRem()
        && !operator.isShift()
        && Numbers.isDefined(left)) {
      return range(right, left);
    }
    BigInteger known = Numbers.isDefined(right) ? Numbers.signed(right) : null;
    return value ->
        known == null
            || switch (operator) {
              case SREM -> value.abs().compareTo(known.abs()) < 0;
              case UREM, UMIN ->
                  unsigned(value).compareTo(unsigned(known))
                      < (operator == IntegerOperator.UMIN ? 1 : 0);
              case UMAX -> unsigned(value).compareTo(unsigned(known)) >= 0;
              case SMIN -> value.compareTo(known) <= 0;
              case SMAX -> value.compareTo(known) >= 0;
              case SDIV ->
                  value.multiply(known).abs().compareTo(BigInteger.ONE.shiftLeft(width - 1)) <= 0;
              case ASHR -> value.bitLength() + known.intValue() < width;
              default -> true;
            };
  }

  /** Reports undefined behaviour if some value of the operands causes it. */
  private void requireDivisible(RuntimeValue dividend, RuntimeValue divisor) {
    if (mayBe(divisor, BigInteger.ZERO)) {
      Numbers.require(divisor, "the divisor");
      throw StopException.undefined("division by zero");
    } else if (!operator.isUnsigned()
        && mayBe(divisor, Numbers.ones(width))
        && mayBe(dividend, BigInteger.ONE.shiftLeft(width - 1))) {
      throw StopException.undefined(
          dividend == RuntimeValue.POISON
              ? "the signed division of poison by -1 may overflow"
              : "the signed division overflows");
    }
  }

  private boolean mayBe(RuntimeValue value, BigInteger bits) {
    return value == RuntimeValue.POISON
        || Numbers.unsigned(value instanceof PartialBits some ? some.with(bits) : value, width)
            .equals(bits);
  }

  /** Returns true if the undef bits of the result are independent, so that their mask is exact. */
  private boolean keepsBitsApart(RuntimeValue left, RuntimeValue right) {
    return switch (operator) {
      case AND, OR, XOR -> true;
      case SHL, LSHR -> flags == 0 && Numbers.isDefined(right);
      case ADD, SUB ->
          flags == 0
              && (PartialBits.undefOf(left).bitCount() == width
                  || PartialBits.undefOf(right).bitCount() == width);
      default -> false;
    };
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private RuntimeValue poisonIf(boolean violated, long result) {
    return violated ? RuntimeValue.POISON : Bits.of(result, width);
  }

  /**
   * Computes the common cases in longs, and returns null for the others. Operands are
   * sign-extended, which preserves their unsigned order.
   */
  private @Nullable RuntimeValue applyToLongs(long left, long right) {
    return switch (operator) {
      case ADD -> {
        long sum = Bits.wrap(left + right, width);
        yield poisonIf(
            (has(Flags.NSW) && ((left ^ sum) & (right ^ sum)) < 0)
                || (has(Flags.NUW) && Long.compareUnsigned(sum, left) < 0),
            sum);
      }
      case SUB -> {
        long difference = Bits.wrap(left - right, width);
        yield poisonIf(
            (has(Flags.NSW) && ((left ^ right) & (left ^ difference)) < 0)
                || (has(Flags.NUW) && Long.compareUnsigned(left, right) < 0),
            difference);
      }
      case MUL -> flags == 0 || isSmallProduct(left, right) ? Bits.of(left * right, width) : null;
      case AND -> new Bits(left & right);
      case OR -> poisonIf(has(Flags.DISJOINT) && (left & right) != 0, left | right);
      case XOR -> new Bits(left ^ right);
      case SHL, ASHR, LSHR -> shift(left, Bits.zeroExtend(right, width));
      case SDIV -> right > 0 && flags == 0 ? new Bits(left / right) : null;
      case SREM -> right > 0 ? new Bits(left % right) : null;
      case UDIV ->
          right > 0 && flags == 0
              ? Bits.of(Long.divideUnsigned(Bits.zeroExtend(left, width), right), width)
              : null;
      case UREM ->
          right > 0 ? new Bits(Long.remainderUnsigned(Bits.zeroExtend(left, width), right)) : null;
      case SMAX -> new Bits(Math.max(left, right));
      case SMIN -> new Bits(Math.min(left, right));
      default -> null;
    };
  }

  private boolean isSmallProduct(long left, long right) {
    long product = left * right;
    return Math.multiplyHigh(left, right) == product >> (Long.SIZE - 1)
        && Bits.wrap(product, width) == product
        && (!has(Flags.NUW) || (left | right) >= 0);
  }

  private RuntimeValue shift(long value, long amount) {
    if (Long.compareUnsigned(amount, width) >= 0) {
      return RuntimeValue.POISON;
    }
    long unsigned = Bits.zeroExtend(value, width);
    if (operator != IntegerOperator.SHL) {
      return poisonIf(
          has(Flags.EXACT) && (value & ~(-1L << amount)) != 0,
          operator == IntegerOperator.ASHR ? value >> amount : unsigned >>> amount);
    }
    long shifted = Bits.wrap(value << amount, width);
    return poisonIf(
        (has(Flags.NSW) && shifted >> amount != value)
            || (has(Flags.NUW) && Bits.zeroExtend(shifted, width) >>> amount != unsigned),
        shifted);
  }

  private RuntimeValue applyToBig(BigInteger left, BigInteger right, Machine machine) {
    if (operator == IntegerOperator.MUL || operator.isDivRem()) {
      chargeMultiply(
          operator.isUnsigned() || has(Flags.NUW)
              ? unsigned(left).max(unsigned(right))
              : left.abs().max(right.abs()),
          machine);
    }
    BigInteger exact = operator.apply(left, right, width);
    return exact == null || violatesFlags(left, right, exact)
        ? RuntimeValue.POISON
        : Numbers.of(exact, width);
  }

  private BigInteger unsigned(BigInteger number) {
    return IntegerOperator.unsigned(number, width);
  }

  private boolean violatesFlags(BigInteger left, BigInteger right, BigInteger exact) {
    if (has(Flags.EXACT)) {
      BigInteger product =
          operator.isShift()
              ? exact.shiftLeft(right.intValue())
              : exact.multiply(operator.isUnsigned() ? unsigned(right) : right);
      return !product.equals(operator.isUnsigned() ? unsigned(left) : left);
    } else if (has(Flags.DISJOINT)) {
      return left.and(right).signum() != 0;
    }
    BigInteger asUnsigned =
        has(Flags.NUW)
            ? requireNonNull(operator.apply(unsigned(left), unsigned(right), width))
            : BigInteger.ZERO;
    return (has(Flags.NSW) && exact.bitLength() >= width)
        || asUnsigned.signum() < 0
        || asUnsigned.bitLength() > width;
  }

  /** Returns the result bits that undef operand bits reach; null if they may cause poison. */
  private @Nullable BigInteger unknownBits(RuntimeValue left, RuntimeValue right) {
    BigInteger leftUndef = PartialBits.undefOf(left);
    BigInteger rightUndef = PartialBits.undefOf(right);
    BigInteger leftBits = Numbers.unsigned(PartialBits.sampleOf(left), width);
    BigInteger rightBits = Numbers.unsigned(PartialBits.sampleOf(right), width);
    BigInteger either = leftUndef.or(rightUndef);
    BigInteger maybeBoth = leftBits.or(leftUndef).and(rightBits.or(rightUndef));
    return switch (operator) {
      case AND -> either.and(maybeBoth);
      case OR ->
          flags != 0 && maybeBoth.signum() != 0
              ? null
              : either.andNot(leftBits.andNot(leftUndef)).andNot(rightBits.andNot(rightUndef));
      case XOR -> either;
      case SHL, ASHR, LSHR ->
          rightUndef.signum() != 0 ? null : shiftUnknown(leftUndef, rightBits.intValue());
      case MUL ->
          flags != 0
              ? null
              : above(leftUndef.multiply(rightBits.or(rightUndef)))
                  .or(above(rightUndef.multiply(leftBits.or(leftUndef))));
      case ADD, SUB -> flags != 0 ? null : above(either);
      case UREM -> Numbers.ones(rightBits.or(rightUndef).subtract(BigInteger.ONE).bitLength());
      case UDIV ->
          flags != 0
              ? null
              : Numbers.ones(
                  leftBits.or(leftUndef).divide(rightBits.andNot(rightUndef)).bitLength());
      default -> flags != 0 ? null : Numbers.ones(width);
    };
  }

  /** Returns the bits that a carry from some of these bits can reach. */
  private BigInteger above(BigInteger bits) {
    return bits.signum() == 0 ? bits : Numbers.ones(width).shiftLeft(bits.getLowestSetBit());
  }

  private @Nullable BigInteger shiftUnknown(BigInteger undef, int amount) {
    if (operator == IntegerOperator.SHL) {
      return flags != 0 && undef.bitLength() + amount > width - (has(Flags.NSW) ? 1 : 0)
          ? null
          : undef.shiftLeft(amount);
    } else if (flags != 0 && undef.getLowestSetBit() < amount) {
      return null;
    }
    return (operator.isUnsigned() ? undef : Numbers.signed(Numbers.of(undef, width)))
        .shiftRight(amount);
  }
}
