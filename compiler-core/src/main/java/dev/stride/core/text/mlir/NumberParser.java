package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Limits;
import java.math.BigInteger;
import java.util.HexFormat;

/** Parses integer and floating-point literals. */
final class NumberParser {
  private static final int SAFE_DIGITS = 18;

  /** A literal whose type is not known yet. The range excludes the sign. */
  record Literal(int position, boolean negative, int from, int to, Form form) {}

  enum Form {
    DECIMAL,
    HEXADECIMAL,
    FLOAT
  }

  private final MlirLexer in;

  NumberParser(MlirLexer in) {
    this.in = in;
  }

  Literal parseLiteral() {
    int position = in.at;
    boolean negative = in.accept('-');
    int from = in.at;
    int to = in.digitsEnd(from);
    if (to == from) {
      throw in.expected("a number");
    }
    Form form = Form.DECIMAL;
    if (to == from + 1
        && in.peek() == '0'
        && in.charAt(to) == 'x'
        && HexFormat.isHexDigit(in.charAt(to + 1))) {
      form = Form.HEXADECIMAL;
      do {
        to++;
      } while (HexFormat.isHexDigit(in.charAt(to)));
    } else if (in.charAt(to) == '.') {
      form = Form.FLOAT;
      to = exponentEnd(in.digitsEnd(to + 1));
    }
    if (to - from > Limits.MAX_DIGITS) {
      String format = "a number may have at most %s digits";
      throw in.errorAt(position, ErrorCode.TOO_LARGE, format, Limits.MAX_DIGITS);
    }
    in.budget.tick(1 + (to - from) / SAFE_DIGITS * 256);
    in.moveTo(to);
    return new Literal(position, negative, from, to, form);
  }

  private int exponentEnd(int from) {
    int digits = in.charAt(from + 1) == '-' || in.charAt(from + 1) == '+' ? from + 2 : from + 1;
    boolean present =
        (in.charAt(from) == 'e' || in.charAt(from) == 'E') && in.digitsEnd(digits) > digits;
    return present ? in.digitsEnd(digits) : from;
  }

  private static boolean isShort(Literal literal) {
    return literal.form == Form.DECIMAL && literal.to - literal.from <= SAFE_DIGITS;
  }

  private long shortValue(Literal literal) {
    long value = 0;
    for (int at = literal.from; at < literal.to; at++) {
      value = 10 * value + in.bytes[at] - '0';
    }
    return literal.negative ? -value : value;
  }

  private BigInteger value(Literal literal) {
    if (literal.form == Form.FLOAT) {
      throw in.typeError(literal.position, "expected an integer, found a number with a '.'");
    }
    BigInteger magnitude =
        literal.form == Form.DECIMAL
            ? new BigInteger(in.slice(literal.from, literal.to))
            : new BigInteger(in.slice(literal.from + 2, literal.to), 16);
    return literal.negative ? magnitude.negate() : magnitude;
  }

  BigInteger parseBigInteger() {
    return value(parseLiteral());
  }

  long parseInteger() {
    Literal literal = parseLiteral();
    if (isShort(literal)) {
      return shortValue(literal);
    }
    BigInteger value = value(literal);
    if (value.bitLength() >= Long.SIZE) {
      throw in.typeError(literal.position, "the number does not fit in 64 bits");
    }
    return value.longValue();
  }

  /** Parses an integer from 0 to {@code max}. */
  long parseUnsigned(long max) {
    int position = in.at;
    long value = parseInteger();
    if (value < 0 || value > max) {
      throw in.syntaxError(position, "expected a number from 0 to %s", max);
    }
    return value;
  }

  /** Parses a literal of the type. A one-bit type also accepts {@code true} and {@code false}. */
  TypedAttribute parse(Type type) {
    if (type instanceof IntegralType bit && bit.width() == 1 && MlirLexer.startsWord(in.peek())) {
      boolean isTrue = in.accept("true");
      if (isTrue || in.accept("false")) {
        return IntegerAttribute.of(bit, isTrue ? 1 : 0);
      }
    }
    return toAttribute(parseLiteral(), type);
  }

  TypedAttribute toAttribute(Literal literal, Type type) {
    if (type instanceof FloatType floating) {
      return toFloat(literal, floating);
    } else if (!(type instanceof IntegralType integral)) {
      throw in.typeError(literal.position, "a number cannot have the type %s", type);
    } else if (isShort(literal)) {
      long value = shortValue(literal);
      checkRange(
          literal, Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value), integral);
      return IntegerAttribute.of(integral, value);
    } else {
      BigInteger value = value(literal);
      checkRange(literal, value.bitLength(), integral);
      return IntegerAttribute.of(integral, value);
    }
  }

  /** Throws if the value does not fit. A signless type accepts both signed and unsigned values. */
  private void checkRange(Literal literal, int bitsWithoutSign, IntegralType type) {
    boolean unsigned = type instanceof SignfulType signful && !signful.signed();
    boolean needsSign =
        literal.negative || !(unsigned || type instanceof IntegerType || type.width() == 0);
    if ((literal.negative && unsigned) || bitsWithoutSign + (needsSign ? 1 : 0) > type.width()) {
      throw in.typeError(literal.position, "the number is out of range for %s", type);
    }
  }

  private FloatAttribute toFloat(Literal literal, FloatType type) {
    if (literal.form == Form.FLOAT) {
      double magnitude = Double.parseDouble(in.slice(literal.from, literal.to));
      return FloatAttribute.nearest(type, literal.negative ? -magnitude : magnitude);
    } else if (literal.form == Form.DECIMAL) {
      throw in.typeError(literal.position, "a number of type %s needs a '.'", type);
    }
    BigInteger bits = value(literal);
    if (literal.negative || bits.bitLength() > type.width()) {
      throw in.typeError(literal.position, "these are not the bits of a number of type %s", type);
    }
    return FloatAttribute.ofBits(type, bits);
  }
}
