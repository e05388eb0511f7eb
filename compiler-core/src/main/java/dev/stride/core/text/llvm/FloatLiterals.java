package dev.stride.core.text.llvm;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.math.Decimals;
import dev.stride.core.math.NarrowFloat;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Parses and prints floating-point literals. */
final class FloatLiterals {

  private static final HexFormat HEXADECIMAL = HexFormat.of().withUpperCase();
  private static final int DIGITS_IN_LONG = 16;

  /** The letter after {@code 0x} for each type that is written in its own bit format. */
  private static final Map<FloatType, Character> LETTERS =
      Map.of(
          FloatType.HALF, 'H',
          FloatType.BFLOAT, 'R',
          FloatType.X86_FP80, 'K',
          FloatType.FP128, 'L',
          FloatType.PPC_FP128, 'M');

  private FloatLiterals() {}

  /** Returns a literal's value, or null if it is malformed or not exact in the type. */
  static @Nullable FloatAttribute read(String literal, FloatType type) {
    if (!literal.startsWith("0x")) {
      return fromDouble(Double.doubleToRawLongBits(Double.parseDouble(literal)), type);
    }
    boolean hasLetter =
        literal.length() > 2 && Objects.equals(literal.charAt(2), LETTERS.get(type));
    String digits = literal.substring(hasLetter ? 3 : 2);
    if (digits.isEmpty()
        || digits.length() > (hasLetter ? type.width() / 4 : DIGITS_IN_LONG)
        || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      return null;
    }
    return hasLetter
        ? fromBits(digits, type)
        : fromDouble(HexFormat.fromHexDigitsToLong(digits), type);
  }

  private static FloatAttribute fromBits(String digits, FloatType type) {
    if (type.width() < Long.SIZE) {
      return new FloatAttribute(type, HexFormat.fromHexDigitsToLong(digits), 0);
    }
    // 0xK starts with the high bits, while 0xL and 0xM start with the low ones.
    boolean highFirst = type == FloatType.X86_FP80;
    int split =
        highFirst
            ? Math.min(4, digits.length())
            : digits.length() < DIGITS_IN_LONG ? 0 : DIGITS_IN_LONG;
    long first = HexFormat.fromHexDigitsToLong(digits, 0, split);
    long second = HexFormat.fromHexDigitsToLong(digits, split, digits.length());
    return highFirst
        ? new FloatAttribute(type, second, first)
        : new FloatAttribute(type, first, second);
  }

  private static @Nullable FloatAttribute fromDouble(long bits, FloatType type) {
    OptionalLong narrowed =
        switch (type) {
          case HALF -> NarrowFloat.HALF.narrowExactly(bits);
          case BFLOAT -> NarrowFloat.BFLOAT.narrowExactly(bits);
          case FLOAT -> NarrowFloat.SINGLE.narrowExactly(bits);
          case DOUBLE -> OptionalLong.of(bits);
          default -> OptionalLong.empty();
        };
    return narrowed.isPresent() ? new FloatAttribute(type, narrowed.getAsLong(), 0) : null;
  }

  /** Returns a hint on how to write a literal of the type, for an error message. */
  static String hint(FloatType type) {
    return type.width() > Long.SIZE
        ? "write its bits after '0x" + LETTERS.get(type) + "'"
        : "it must be a decimal, or the bits of a double after '0x', that the type holds exactly";
  }

  static String print(FloatAttribute value) {
    String low = HEXADECIMAL.toHexDigits(value.bits());
    String high = HEXADECIMAL.toHexDigits(value.highBits());
    String prefix = "0x" + LETTERS.get(value.type());
    return switch (value.type()) {
      case FLOAT -> printDouble(NarrowFloat.SINGLE.widen(value.bits()));
      case DOUBLE -> printDouble(value.bits());
      case HALF, BFLOAT -> prefix + low.substring(DIGITS_IN_LONG - 4);
      case X86_FP80 -> prefix + high.substring(DIGITS_IN_LONG - 4) + low;
      default -> prefix + low + high;
    };
  }

  /** Returns the decimal form if six digits round-trip, and otherwise the bits in hexadecimal. */
  private static String printDouble(long bits) {
    double value = Double.longBitsToDouble(bits);
    if (Double.isFinite(value)) {
      BigDecimal rounded = Decimals.round(new BigDecimal(Math.abs(value)), Decimals.SHORT);
      if (rounded.doubleValue() == Math.abs(value)) {
        return (bits < 0 ? "-" : "") + Decimals.shortForm(rounded);
      }
    }
    return "0x" + Long.toHexString(bits).toUpperCase(Locale.ROOT);
  }
}
