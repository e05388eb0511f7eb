package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.NarrowFloat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Converts and inspects floating-point runtime values. Arithmetic yields one canonical NaN. */
public final class Floats {
  private Floats() {}

  /** Returns true if a double cannot represent every value of the type. */
  static boolean isWide(FloatType type) {
    return type.width() > Long.SIZE;
  }

  /** Returns the scalar float type. Throws for {@code ppc_fp128}, which we cannot compute in. */
  public static FloatType typeOf(ValueLayout layout) {
    if (layout.lane().type() == FloatType.PPC_FP128) {
      throw StopException.unsupported("arithmetic on %s cannot be executed", layout.type());
    }
    return layout.lane().floatType();
  }

  /** Returns the nearest double. */
  public static double value(RuntimeValue number, FloatType type) {
    return switch (type) {
      case DOUBLE -> Double.longBitsToDouble(((Bits) number).value());
      case FLOAT -> Float.intBitsToFloat((int) ((Bits) number).value());
      case HALF, BFLOAT ->
          Double.longBitsToDouble(
              (type == FloatType.HALF ? NarrowFloat.HALF : NarrowFloat.BFLOAT)
                  .widen(Bits.zeroExtend(((Bits) number).value(), Short.SIZE)));
      default -> type.format().toDouble(Numbers.unsigned(number, type.width()));
    };
  }

  /** Returns the nearest value of the type. */
  public static RuntimeValue of(double value, FloatType type) {
    return switch (type) {
      case DOUBLE -> new Bits(Double.doubleToLongBits(value));
      case FLOAT -> new Bits(Float.floatToIntBits((float) value));
      default -> Numbers.of(type.format().fromDouble(value), type.width());
    };
  }

  /** Returns the nearest value of the type. {@code negative} gives the sign of a zero. */
  public static RuntimeValue of(BigDecimal exact, boolean negative, FloatType type) {
    return Numbers.of(
        type.format().round(exact.signum() == 0 ? negative : exact.signum() < 0, exact.abs()),
        type.width());
  }

  /** Returns the exact value, or null for an infinity or a NaN. */
  public static @Nullable BigDecimal exact(RuntimeValue number, FloatType type) {
    BigDecimal magnitude = type.format().magnitude(Numbers.unsigned(number, type.width()));
    return magnitude != null && isNegative(number, type) ? magnitude.negate() : magnitude;
  }

  /** Returns the exact value and charges the machine for its digits, which may be thousands. */
  static @Nullable BigDecimal exact(RuntimeValue number, FloatType type, Machine machine) {
    BigDecimal exact = exact(number, type);
    machine.meter().spend(exact == null ? 1 : 32 + exact.unscaledValue().bitLength());
    return exact;
  }

  public static boolean isNegative(RuntimeValue number, FloatType type) {
    return type.format().isNegative(Numbers.unsigned(number, type.width()));
  }

  /** Returns a double with the value's sign that is zero, infinite or NaN exactly if it is. */
  static double surrogate(RuntimeValue number, FloatType type) {
    BigDecimal exact = isWide(type) ? exact(number, type) : null;
    return exact == null || exact.signum() == 0 ? value(number, type) : exact.signum();
  }

  public static boolean isNaN(RuntimeValue number, FloatType type) {
    return Double.isNaN(surrogate(number, type));
  }

  /** Returns the value's class as one of the ten bits that {@code llvm.is.fpclass} tests. */
  public static int classOf(RuntimeValue number, FloatType type) {
    double rough = surrogate(number, type);
    BigInteger bits = Numbers.unsigned(number, type.width());
    int exponentBits = type.format().exponentBits();
    if (Double.isNaN(rough)) {
      return bits.testBit(type.format().fractionBits() - 1) ? 2 : 1;
    }
    boolean isSubnormal =
        bits.shiftRight(type.width() - 1 - exponentBits).and(Numbers.ones(exponentBits)).signum()
            == 0;
    int distance = Double.isInfinite(rough) ? 3 : rough == 0 ? 0 : isSubnormal ? 1 : 2;
    return isNegative(number, type) ? 1 << (5 - distance) : 1 << (6 + distance);
  }

  /** Returns a double with the sign of {@code left - right}, or NaN if they are unordered. */
  static double order(RuntimeValue left, RuntimeValue right, FloatType type) {
    BigDecimal first = isWide(type) ? exact(left, type) : null;
    BigDecimal second = isWide(type) ? exact(right, type) : null;
    if (first != null && second != null) {
      return first.compareTo(second);
    }
    double roughLeft = surrogate(left, type);
    double roughRight = surrogate(right, type);
    return roughLeft == roughRight ? 0 : roughLeft - roughRight;
  }

  /** Marks a result whose last bits are unspecified. Machine variants above 0 change them. */
  static RuntimeValue perturb(RuntimeValue number, FloatType type, Machine machine) {
    return perturb(number, 0, type, machine);
  }

  /**
   * Like {@link #perturb(RuntimeValue, FloatType, Machine)}, for a sum whose error is in proportion
   * to {@code scale}, its largest term. Variant 1 rounds up, 2 down, and the others at random. The
   * change is some dozens of units in the last place, so that it exceeds real errors.
   */
  static RuntimeValue perturb(RuntimeValue number, double scale, FloatType type, Machine machine) {
    machine.use(Nondeterminism.ROUNDING);
    int variant = machine.variant();
    double value = variant == 0 ? Double.NaN : value(number, type);
    double magnitude = Math.max(Math.abs(value), scale);
    if (!Double.isFinite(magnitude) || magnitude == 0) {
      return number;
    }
    SplittableRandom random = machine.choices().random();
    int bits = Math.min(type.format().fractionBits(), FloatType.DOUBLE.format().fractionBits());
    double error = Math.scalb(magnitude, Math.min(5, bits / 5) - bits) * random.nextDouble(1, 2);
    boolean up = variant == 1 || (variant > 2 && random.nextBoolean());
    RuntimeValue moved = of(up ? value + error : value - error, type);
    if (moved.equals(number)) {
      // The units of a subnormal number are larger than its size suggests.
      moved = Numbers.of(Numbers.signed(number).add(BigInteger.ONE), type.width());
    }
    return Double.isFinite(surrogate(moved, type)) ? moved : number;
  }

  static RuntimeValue negate(RuntimeValue number, FloatType type) {
    return Numbers.of(
        Numbers.unsigned(number, type.width()).flipBit(type.width() - 1), type.width());
  }
}
