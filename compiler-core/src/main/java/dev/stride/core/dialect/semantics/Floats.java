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
import dev.stride.core.support.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads and makes floating-point data. Every NaN that arithmetic makes is the same one. */
public final class Floats {
  private Floats() {}

  /** Whether a double cannot hold every number of the type. */
  static boolean isWide(FloatType type) {
    return type.width() > Long.SIZE;
  }

  /** Throws for the one type whose arithmetic we do not have. */
  public static FloatType typeOf(ValueLayout form) {
    if (form.lane().type() == FloatType.PPC_FP128) {
      throw StopException.unsupported("arithmetic on %s cannot be executed", form.type());
    }
    return form.lane().floatType();
  }

  /** The nearest double. */
  public static double value(RuntimeValue datum, FloatType type) {
    return switch (type) {
      case DOUBLE -> Double.longBitsToDouble(((Bits) datum).value());
      case FLOAT -> Float.intBitsToFloat((int) ((Bits) datum).value());
      case HALF, BFLOAT ->
          Double.longBitsToDouble(
              (type == FloatType.HALF ? NarrowFloat.HALF : NarrowFloat.BFLOAT)
                  .widen(Bits.zeroExtend(((Bits) datum).value(), Short.SIZE)));
      default -> type.format().toDouble(Numbers.unsigned(datum, type.width()));
    };
  }

  /** The nearest number of the type. */
  public static RuntimeValue of(double value, FloatType type) {
    return switch (type) {
      case DOUBLE -> new Bits(Double.doubleToLongBits(value));
      case FLOAT -> new Bits(Float.floatToIntBits((float) value));
      default -> Numbers.of(type.format().fromDouble(value), type.width());
    };
  }

  /** The nearest number of the type; {@code negative} gives a zero its sign. */
  public static RuntimeValue of(BigDecimal exact, boolean negative, FloatType type) {
    return Numbers.of(
        type.format().round(exact.signum() == 0 ? negative : exact.signum() < 0, exact.abs()),
        type.width());
  }

  /** Null for an infinity or a NaN. */
  public static @Nullable BigDecimal exact(RuntimeValue datum, FloatType type) {
    BigDecimal magnitude = type.format().magnitude(Numbers.unsigned(datum, type.width()));
    return magnitude != null && isNegative(datum, type) ? magnitude.negate() : magnitude;
  }

  /** As {@link #exact(Datum, FloatType)}, and pays for the digits, which may be thousands. */
  static @Nullable BigDecimal exact(RuntimeValue datum, FloatType type, Machine machine) {
    BigDecimal exact = exact(datum, type);
    machine.meter().spend(exact == null ? 1 : 32 + exact.unscaledValue().bitLength());
    return exact;
  }

  public static boolean isNegative(RuntimeValue datum, FloatType type) {
    return type.format().isNegative(Numbers.unsigned(datum, type.width()));
  }

  /** A double that is a zero, an infinity or a NaN if the number is, and else has its sign. */
  static double standIn(RuntimeValue datum, FloatType type) {
    BigDecimal exact = isWide(type) ? exact(datum, type) : null;
    return exact == null || exact.signum() == 0 ? value(datum, type) : exact.signum();
  }

  public static boolean isNaN(RuntimeValue datum, FloatType type) {
    return Double.isNaN(standIn(datum, type));
  }

  /** The number's class, as one of the ten bits that {@code llvm.is.fpclass} tests. */
  public static int classOf(RuntimeValue datum, FloatType type) {
    double rough = standIn(datum, type);
    BigInteger bits = Numbers.unsigned(datum, type.width());
    int exponentBits = type.format().exponentBits();
    if (Double.isNaN(rough)) {
      return bits.testBit(type.format().fractionBits() - 1) ? 2 : 1;
    }
    boolean isSubnormal =
        bits.shiftRight(type.width() - 1 - exponentBits).and(Numbers.ones(exponentBits)).signum()
            == 0;
    int distance = Double.isInfinite(rough) ? 3 : rough == 0 ? 0 : isSubnormal ? 1 : 2;
    return isNegative(datum, type) ? 1 << (5 - distance) : 1 << (6 + distance);
  }

  /** A number with the sign of {@code left - right}, or a NaN if they have no order. */
  static double order(RuntimeValue left, RuntimeValue right, FloatType type) {
    BigDecimal first = isWide(type) ? exact(left, type) : null;
    BigDecimal second = isWide(type) ? exact(right, type) : null;
    if (first != null && second != null) {
      return first.compareTo(second);
    }
    double roughLeft = standIn(left, type);
    double roughRight = standIn(right, type);
    return roughLeft == roughRight ? 0 : roughLeft - roughRight;
  }

  /** A result whose last bits are not prescribed. A variant of the machine changes them. */
  static RuntimeValue loosely(RuntimeValue datum, FloatType type, Machine machine) {
    machine.use(Nondeterminism.ROUNDING);
    double rough = machine.variant() == 0 ? Double.NaN : standIn(datum, type);
    if (!Double.isFinite(rough)) {
      return datum;
    } else if (rough == 0) {
      return of(-rough, type);
    }
    boolean up =
        machine.variant() == 1
            || (machine.variant() > 2 && (Bytes.mix(machine.meter().steps()) & 1) == 0);
    RuntimeValue moved =
        Numbers.of(Numbers.signed(datum).add(BigInteger.valueOf(up ? 1 : -1)), type.width());
    return Double.isFinite(standIn(moved, type)) ? moved : datum;
  }
}
