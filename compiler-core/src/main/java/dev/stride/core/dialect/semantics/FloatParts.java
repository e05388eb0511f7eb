package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Computes the exact functions of libm that take a defined float apart or step through floats. */
public final class FloatParts {
  /** This fraction of a number is less than its distance to a neighbour in any format. */
  private static final BigDecimal NUDGE = BigDecimal.ONE.movePointLeft(40);

  private FloatParts() {}

  private static boolean hasExponent(RuntimeValue number, FloatType type) {
    double rough = Floats.surrogate(number, type);
    return rough != 0 && Double.isFinite(rough);
  }

  private static int exponent(RuntimeValue number, FloatType type) {
    return type.format().exponent(Numbers.unsigned(number, type.width()));
  }

  private static RuntimeValue apply(
      String name, FloatType type, Machine machine, RuntimeValue... operands) {
    return FloatFunctions.named(name, type).apply(machine, operands);
  }

  /** Computes the fraction of {@code frexp}, whose magnitude is at least a half and below 1. */
  public static Computation frexpFraction(FloatType type) {
    Computation scaled = FloatFunctions.scaled(type);
    return (machine, in) ->
        hasExponent(in[0], type)
            ? scaled.apply(
                machine, new RuntimeValue[] {in[0], new Bits(-1L - exponent(in[0], type))})
            : in[0];
  }

  /** Computes the exponent of {@code frexp}, which is unspecified for an infinity or a NaN. */
  public static Computation frexpExponent(FloatType type, int width) {
    return (machine, in) -> {
      if (!Double.isFinite(Floats.surrogate(in[0], type))) {
        machine.use(Nondeterminism.VALUE);
      }
      return Numbers.of(hasExponent(in[0], type) ? exponent(in[0], type) + 1 : 0, width);
    };
  }

  /** Computes the fractional part of {@code modf}, which has the sign of the number. */
  public static Computation modfFraction(FloatType type) {
    return (machine, in) -> {
      RuntimeValue fraction =
          Double.isInfinite(Floats.surrogate(in[0], type))
              ? Floats.of(0, type)
              : apply("fsub", type, machine, in[0], apply("trunc", type, machine, in[0]));
      return FloatFunctions.withSign(fraction, Floats.isNegative(in[0], type), type);
    };
  }

  public static Computation logb(FloatType type) {
    return (machine, in) -> {
      double rough = Floats.surrogate(in[0], type);
      double special = rough == 0 ? Double.NEGATIVE_INFINITY : Math.abs(rough);
      return Floats.of(hasExponent(in[0], type) ? exponent(in[0], type) : special, type);
    };
  }

  /** Computes {@code ilogb}. Targets disagree on the results for zero and for a NaN. */
  public static Computation ilogb(FloatType type, int width) {
    BigInteger max = Numbers.ones(width - 1);
    return (machine, in) -> {
      if (hasExponent(in[0], type)) {
        return Numbers.of(exponent(in[0], type), width);
      } else if (Double.isInfinite(Floats.surrogate(in[0], type))) {
        return Numbers.of(max, width);
      }
      machine.use(Nondeterminism.VALUE);
      return Numbers.of(max.not(), width);
    };
  }

  public static Computation fdim(FloatType type) {
    return (machine, in) ->
        Floats.order(in[0], in[1], type) <= 0
            ? Floats.of(0, type)
            : apply("fsub", type, machine, in);
  }

  /** Computes IEEE 754's remainder, whose quotient is rounded to the nearest integer. */
  public static Computation remainder(FloatType type) {
    return (machine, in) -> {
      BigDecimal x = Floats.exact(in[0], type, machine);
      BigDecimal y = Floats.exact(in[1], type, machine);
      if (x == null || y == null || y.signum() == 0) {
        return apply("frem", type, machine, in);
      }
      BigDecimal rest = x.subtract(y.multiply(x.divide(y, 0, RoundingMode.HALF_EVEN)));
      return Floats.of(rest, Floats.isNegative(in[0], type), type);
    };
  }

  /** Computes the quotient of {@code remquo}. C specifies its sign and its last three bits. */
  public static Computation quotient(FloatType type, int width) {
    return (machine, in) -> {
      BigDecimal x = Floats.exact(in[0], type, machine);
      BigDecimal y = Floats.exact(in[1], type, machine);
      BigInteger whole =
          x == null || y == null || y.signum() == 0
              ? BigInteger.ZERO
              : x.divide(y, 0, RoundingMode.HALF_EVEN).toBigInteger();
      if (whole.abs().bitLength() > 3) {
        machine.use(Nondeterminism.VALUE);
      }
      BigInteger low = whole.abs().and(Numbers.ones(width - 1));
      return Numbers.of(whole.signum() < 0 ? low.negate() : low, width);
    };
  }

  /** Computes {@code nextafter}, or {@code nexttoward} if the goal has a wider type. */
  public static Computation nextAfter(FloatType type, FloatType ofGoal) {
    Computation widen = DirectedRounding.betweenFloats(type, ofGoal, RoundingMode.HALF_EVEN);
    return (machine, in) -> {
      double order = Floats.order(widen.apply(machine, in), in[1], ofGoal);
      BigDecimal x = Floats.exact(in[0], type, machine);
      if (Double.isNaN(order)) {
        return Floats.of(order, type);
      } else if (order == 0) {
        return FloatFunctions.withSign(in[0], Floats.isNegative(in[1], ofGoal), type);
      } else if (x == null) {
        return Numbers.of(type.format().largest(order < 0), type.width());
      } else if (x.signum() == 0) {
        return FloatFunctions.withSign(Numbers.of(1, type.width()), order > 0, type);
      }
      BigDecimal step = x.abs().multiply(NUDGE);
      return order < 0
          ? DirectedRounding.round(x.add(step), false, type, RoundingMode.CEILING)
          : DirectedRounding.round(x.subtract(step), false, type, RoundingMode.FLOOR);
    };
  }
}
