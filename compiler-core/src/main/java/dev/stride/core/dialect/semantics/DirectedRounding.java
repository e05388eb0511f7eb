package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Computes the floating-point operations that round once, in any of IEEE 754's directions. */
public final class DirectedRounding {
  /** A square root is computed to this many bits, which is more than the widest format has. */
  private static final int ROOT_BITS = 130;

  private static final Map<RoundingMode, String> TO_INTEGRAL =
      Map.of(
          RoundingMode.FLOOR, "floor",
          RoundingMode.CEILING, "ceil",
          RoundingMode.DOWN, "trunc",
          RoundingMode.HALF_UP, "round");

  private DirectedRounding() {}

  /** Returns a function of {@link FloatFunctions}. An approximate one ignores the mode. */
  public static Computation named(String name, FloatType type, RoundingMode mode) {
    if (mode == RoundingMode.HALF_EVEN) {
      return FloatFunctions.named(name, type);
    }
    return switch (name) {
      case "fadd", "fsub", "fmul", "fdiv", "sqrt", "fma" ->
          (machine, in) -> compute(name, type, mode, machine, in);
      case "fmuladd" ->
          FloatFunctions.fmuladd(
              named("fma", type, mode), named("fmul", type, mode), named("fadd", type, mode), type);
      case "rint", "nearbyint" -> FloatFunctions.named(requireNonNull(TO_INTEGRAL.get(mode)), type);
      default -> FloatFunctions.named(name, type);
    };
  }

  private static RuntimeValue compute(
      String name, FloatType type, RoundingMode mode, Machine machine, RuntimeValue[] in) {
    RuntimeValue nearest = FloatFunctions.named(name, type).apply(machine, in);
    List<BigDecimal> exact =
        Stream.of(in)
            .flatMap(each -> Stream.ofNullable(Floats.exact(each, type, machine)))
            .toList();
    if (exact.size() < in.length
        || Floats.isNaN(nearest, type)
        || (name.equals("fdiv") && exact.get(1).signum() == 0)) {
      return nearest;
    }
    BigDecimal x = exact.get(0);
    BigDecimal dividend =
        switch (name) {
          case "fadd" -> x.add(exact.get(1));
          case "fsub" -> x.subtract(exact.get(1));
          case "fmul" -> x.multiply(exact.get(1));
          case "fma" -> x.multiply(exact.get(1)).add(exact.get(2));
          case "sqrt" -> root(x);
          default -> x;
        };
    if (dividend.signum() == 0) {
      return mode == RoundingMode.FLOOR && hasNegativeTerm(name, type, in)
          ? Floats.of(-0.0, type)
          : nearest;
    }
    BigDecimal divisor = name.equals("fdiv") ? exact.get(1) : BigDecimal.ONE;
    boolean negative = dividend.signum() != divisor.signum();
    return Numbers.of(
        type.format().round(negative, dividend.abs(), divisor.abs(), mode), type.width());
  }

  /** Returns true for a sum with a negative term. Rounding down makes its zero negative. */
  private static boolean hasNegativeTerm(String name, FloatType type, RuntimeValue[] in) {
    IntPredicate negative = index -> Floats.isNegative(in[index], type);
    return switch (name) {
      case "fadd" -> negative.test(0) || negative.test(1);
      case "fsub" -> negative.test(0) || !negative.test(1);
      case "fma" -> negative.test(0) != negative.test(1) || negative.test(2);
      default -> false;
    };
  }

  /** Returns a number that rounds as the square root does. Its last bit says if more follow. */
  private static BigDecimal root(BigDecimal x) {
    int shift = ROOT_BITS + (Math.max(0, x.scale()) + 1) / 2;
    BigInteger scaled =
        x.multiply(new BigDecimal(BigInteger.ONE.shiftLeft(2 * shift))).toBigInteger();
    BigInteger[] parts = scaled.sqrtAndRemainder();
    BigInteger sticky = parts[0].shiftLeft(1).add(BigInteger.valueOf(parts[1].signum()));
    return new BigDecimal(sticky.multiply(BigInteger.valueOf(5).pow(shift + 1)), shift + 1);
  }

  /** Rounds an exact number. {@code negative} gives the sign of a zero. */
  public static RuntimeValue round(
      BigDecimal exact, boolean negative, FloatType type, RoundingMode mode) {
    boolean sign = exact.signum() == 0 ? negative : exact.signum() < 0;
    return Numbers.of(type.format().round(sign, exact.abs(), BigDecimal.ONE, mode), type.width());
  }

  /** Computes {@code fptrunc} or {@code fpext}. */
  public static Computation betweenFloats(FloatType from, FloatType to, RoundingMode mode) {
    return (machine, in) -> {
      BigDecimal exact = Floats.exact(in[0], from, machine);
      return exact == null
          ? Floats.of(Floats.value(in[0], from), to)
          : round(exact, Floats.isNegative(in[0], from), to, mode);
    };
  }

  /** Computes {@code sitofp} or {@code uitofp}. */
  public static Computation toFloat(int width, boolean signed, FloatType to, RoundingMode mode) {
    return (machine, in) -> {
      BigInteger number = signed ? Numbers.signed(in[0]) : Numbers.unsigned(in[0], width);
      return round(
          new BigDecimal(IntegerArithmetic.chargeMultiply(number, machine)), false, to, mode);
    };
  }

  /** Computes {@code lrint} or {@code lround}, or their forms for a {@code long long}. */
  public static Computation toInteger(String name, FloatType type, int width, RoundingMode mode) {
    Computation integral = named(name.endsWith("rint") ? "rint" : "round", type, mode);
    Computation convert = CastSemantics.toNearestInteger(name, type, width);
    return (machine, in) ->
        convert.apply(machine, new RuntimeValue[] {integral.apply(machine, in)});
  }
}
