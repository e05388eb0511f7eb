package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes LLVM's integer intrinsics on defined scalars of one width. */
public final class IntegerFunctions {
  private IntegerFunctions() {}

  /** Computes the intrinsic abs, ctlz, cttz, ctpop, bswap or bitreverse. */
  public static Computation unary(String name, int width) {
    UnaryOperator<BigInteger> function = onBits(name, width);
    return (machine, in) -> Numbers.of(function.apply(Numbers.unsigned(in[0], width)), width);
  }

  /** Returns the function of {@link #unary} on the unsigned value of its operand. */
  public static UnaryOperator<BigInteger> onBits(String name, int width) {
    return switch (name) {
      case "abs" -> bits -> Numbers.signed(Numbers.of(bits, width)).abs();
      case "ctlz" -> bits -> BigInteger.valueOf((long) width - bits.bitLength());
      case "cttz" ->
          bits -> BigInteger.valueOf(bits.signum() == 0 ? width : bits.getLowestSetBit());
      case "ctpop" -> bits -> BigInteger.valueOf(bits.bitCount());
      case "bswap" -> bits -> reverse(bits, width, Byte.SIZE);
      case "bitreverse" -> bits -> reverse(bits, width, 1);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Returns the semantics of an operation that applies a {@link #unary} function. */
  public static Executable of(String name) {
    return (op, code) -> {
      ValueLayout lane = Lanes.of(op.result(), code);
      Lanes.emit(op, code, Lanes.total(lane, unary(name, lane.width())));
    };
  }

  private static BigInteger reverse(BigInteger bits, int width, int unit) {
    byte[] highestFirst = new byte[width / Byte.SIZE + 1];
    for (int bit = 0; bit < width - width % unit; bit++) {
      int target = width - unit - (bit - bit % unit) + bit % unit;
      if (bits.testBit(bit)) {
        highestFirst[highestFirst.length - 1 - target / Byte.SIZE] |=
            (byte) (1 << (target % Byte.SIZE));
      }
    }
    return new BigInteger(1, highestFirst);
  }

  /** Computes {@code fshl} or {@code fshr}, which shift the concatenation of two operands. */
  public static Computation funnelShift(boolean left, int width) {
    return (machine, operands) -> {
      int amount = Numbers.unsigned(operands[2], width).mod(BigInteger.valueOf(width)).intValue();
      BigInteger joined =
          Numbers.unsigned(operands[0], width)
              .shiftLeft(width)
              .or(Numbers.unsigned(operands[1], width));
      return Numbers.of(joined.shiftRight(left ? width - amount : amount), width);
    };
  }

  /** Computes {@code clmul}, which combines the partial products by exclusive or. */
  public static Computation carrylessProduct(int width) {
    return (machine, operands) -> {
      BigInteger left = Numbers.unsigned(operands[0], width);
      BigInteger right = Numbers.unsigned(operands[1], width);
      BigInteger product = BigInteger.ZERO;
      for (int bit = 0; bit < right.bitLength(); bit++) {
        machine.meter().spend(1 + width / Long.SIZE);
        product = right.testBit(bit) ? product.xor(left.shiftLeft(bit)) : product;
      }
      return Numbers.of(product, width);
    };
  }

  /** Adds, subtracts, multiplies or shifts left exactly, without wrapping. */
  public record Unbounded(IntegerOperator operator, boolean signed, int width) {
    /** Returns the exact result, or null for a shift by the width or more. */
    private @Nullable BigInteger exact(Machine machine, RuntimeValue[] operands) {
      BigInteger left = read(operands[0]);
      BigInteger right = read(operands[1]);
      if (operator == IntegerOperator.MUL) {
        IntegerArithmetic.chargeMultiply(left.abs().max(right.abs()), machine);
      }
      return operator.apply(left, right, width);
    }

    private BigInteger read(RuntimeValue operand) {
      return signed ? Numbers.signed(operand) : Numbers.unsigned(operand, width);
    }

    /** Computes {@code width} bits of the exact result, starting at bit {@code first}. */
    public Computation bitsFrom(int first) {
      return (machine, operands) ->
          Numbers.of(requireNonNull(exact(machine, operands)).shiftRight(first), width);
    }

    public Computation overflows() {
      return (machine, operands) -> {
        BigInteger exact = requireNonNull(exact(machine, operands));
        return Bits.of(!clamp(exact, signed, width).equals(exact));
      };
    }

    public Computation saturated() {
      return (machine, operands) -> {
        BigInteger exact = exact(machine, operands);
        return exact == null ? RuntimeValue.POISON : Numbers.of(clamp(exact, signed, width), width);
      };
    }
  }

  /** Returns the nearest integer that fits in the width. */
  public static BigInteger clamp(BigInteger number, boolean signed, int width) {
    BigInteger max = Numbers.ones(Math.max(0, signed ? width - 1 : width));
    return number.min(max).max(signed ? max.not() : BigInteger.ZERO);
  }
}
