package dev.stride.core.interpret.library;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.llvm.semantics.VAListSemantics;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Implements C's {@code printf} formats, except {@code %n}, wide characters, positional arguments,
 * and {@code %a} with a precision or a {@code long double}.
 */
final class Printf {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "%([-+ #0]*+)(\\*|\\d{0,7})(?:\\.(\\*|\\d{0,7}))?(hh|h|ll|[lLzjt]|)([diuoxXcspaAfFeEgG%])");
  private static final int NO_PRECISION = -1;

  private final LibraryCall call;

  /** Returns the next argument, which is expected to have the given layout. */
  private final Function<ValueLayout, RuntimeValue> arguments;

  private String flags = "";
  private int width;
  private int precision;

  private Printf(LibraryCall call, Function<ValueLayout, RuntimeValue> arguments) {
    this.call = call;
    this.arguments = arguments;
  }

  /** Formats a call whose argument at this index is the format, followed by the values. */
  static String of(LibraryCall call, int format) {
    int[] next = {format + 1};
    return new Printf(call, layout -> argument(call, next[0]++, layout))
        .format(call.string(format));
  }

  /** Formats one double with a conversion such as {@code %g}. */
  static String ofDouble(LibraryCall call, String conversion, double value) {
    return new Printf(call, layout -> new Bits(Double.doubleToRawLongBits(value)))
        .format(conversion);
  }

  private static RuntimeValue argument(LibraryCall call, int index, ValueLayout layout) {
    ValueLayout given =
        index < call.arguments().size() ? call.site().argLayouts().get(index) : null;
    if (given == null
        || given.kind() != layout.kind()
        || given.width() < layout.width()
        || (layout.kind() == ValueLayout.Kind.FLOAT && given.type() != layout.type())) {
      throw StopException.undefined(
          "argument %s is not the %s that the format asks for", index + 1, layout.type());
    }
    return call.defined(index);
  }

  /** Formats a call whose format is followed by a {@code va_list}. */
  static String ofList(LibraryCall call, int format) {
    Function<ValueLayout, RuntimeValue> next =
        layout -> VAListSemantics.next(call.machine(), call.pointer(format + 1), layout);
    return new Printf(call, next.andThen(value -> Numbers.require(value, "an argument")))
        .format(call.string(format));
  }

  private String format(String format) {
    StringBuilder text = new StringBuilder();
    Matcher conversion = CONVERSION.matcher(format);
    int done = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', done)) {
      if (!conversion.region(at, format.length()).lookingAt()) {
        throw StopException.unsupported(
            "the format '%s' cannot be executed", StringAttribute.decode(format.substring(at)));
      }
      text.append(format, done, at).append(convert(conversion));
      done = conversion.end();
      if (text.length() > StdioFunctions.MAX_BYTES) {
        throw StopException.exhausted("it formats more than %s bytes", StdioFunctions.MAX_BYTES);
      }
    }
    return text.append(format, done, format.length()).toString();
  }

  private RuntimeValue next(Type type) {
    return arguments.apply(call.machine().linker().layout(type));
  }

  private int count(String written) {
    long count =
        written.equals("*")
            ? (int) Numbers.low(next(IntegerType.I32))
            : Integer.parseInt("0" + written);
    if (Math.abs(count) > Short.MAX_VALUE) {
      throw StopException.exhausted("a field is wider than %s characters", Short.MAX_VALUE);
    }
    call.machine().meter().spend(Math.abs(count));
    return (int) count;
  }

  private String convert(MatchResult conversion) {
    width = count(conversion.group(2));
    flags = conversion.group(1) + (width < 0 ? "-" : "");
    precision =
        conversion.group(3) == null
            ? NO_PRECISION
            : Math.max(NO_PRECISION, count(conversion.group(3)));
    char written = conversion.group(5).charAt(0);
    char letter = Character.toLowerCase(written);
    String text =
        switch (letter) {
          case '%' -> "%";
          case 'c' ->
              pad("", String.valueOf((char) (Numbers.low(next(IntegerType.I32)) & 0xFF)), false);
          case 's' -> string((Pointer) next(PointerType.DEFAULT));
          case 'p' -> address((Pointer) next(PointerType.DEFAULT));
          case 'a', 'f', 'e', 'g' ->
              floating(
                  letter, conversion.group(4).equals("L") ? FloatType.X86_FP80 : FloatType.DOUBLE);
          default -> integer(letter, conversion.group(4));
        };
    return Character.isUpperCase(written) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String pad(String prefix, String body, boolean takesZeros) {
    int missing = Math.max(0, Math.abs(width) - prefix.length() - body.length());
    if (flags.contains("-")) {
      return prefix + body + " ".repeat(missing);
    }
    return takesZeros && flags.contains("0")
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private String sign(boolean negative) {
    return negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
  }

  private String string(Pointer text) {
    return pad("", call.text(text, call.length(text, precision)), false);
  }

  private String address(Pointer pointer) {
    call.memory().expose(pointer);
    return pad(
        "", pointer.address() == 0 ? "(nil)" : "0x" + Long.toHexString(pointer.address()), false);
  }

  private String integer(char letter, String length) {
    Linker linker = call.machine().linker();
    int bits =
        switch (length) {
          case "hh" -> Byte.SIZE;
          case "h" -> Short.SIZE;
          case "" -> Integer.SIZE;
          case "l" -> linker.triple().contains("windows") ? Integer.SIZE : linker.pointerWidth();
          case "z", "t" -> linker.pointerWidth();
          default -> Long.SIZE;
        };
    boolean signed = letter == 'd' || letter == 'i';
    long value = Bits.wrap(Numbers.low(next(IntegerType.of(Math.max(bits, Integer.SIZE)))), bits);
    String digits =
        value == 0 && precision == 0
            ? ""
            : Long.toUnsignedString(
                signed ? Math.abs(value) : Bits.zeroExtend(value, bits),
                letter == 'o' ? 8 : letter == 'x' ? 16 : 10);
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    String marker =
        letter == 'x' && value != 0 ? "0x" : letter == 'o' && !digits.startsWith("0") ? "0" : "";
    return pad(
        signed ? sign(value < 0) : flags.contains("#") ? marker : "",
        digits,
        precision == NO_PRECISION);
  }

  private String floating(char letter, FloatType type) {
    RuntimeValue number = next(type);
    BigDecimal exact = Floats.exact(number, type);
    String sign = sign(Floats.isNegative(number, type));
    if (exact == null) {
      if (Floats.isNaN(number, type)) {
        call.machine().use(Nondeterminism.VALUE);
      }
      return pad(sign, Floats.isNaN(number, type) ? "nan" : "inf", false);
    }
    if (letter == 'a') {
      return pad(sign + "0x", hexadecimal(Math.abs(exact.doubleValue()), type), true);
    }
    call.machine().meter().spend(exact.unscaledValue().bitLength() / Byte.SIZE);
    int digits = precision == NO_PRECISION ? 6 : precision;
    return pad(
        sign,
        letter == 'f'
            ? fixed(exact.abs(), digits)
            : letter == 'e'
                ? scientific(exact.abs(), digits)
                : general(exact.abs(), Math.max(1, digits)),
        true);
  }

  private String hexadecimal(double magnitude, FloatType type) {
    if (precision != NO_PRECISION || type != FloatType.DOUBLE) {
      throw StopException.unsupported("'%%a' with a precision or a long double cannot be executed");
    }
    return Double.toHexString(magnitude)
        .substring(2)
        .replace(".0p", flags.contains("#") ? ".p" : "p")
        .replaceFirst("p(?!-)", "p+");
  }

  private String fixed(BigDecimal magnitude, int digits) {
    return magnitude.setScale(digits, RoundingMode.HALF_EVEN).toPlainString()
        + (digits == 0 && flags.contains("#") ? "." : "");
  }

  /** Returns the decimal exponent of a number after rounding it to so many digits. */
  private static int exponent(BigDecimal magnitude, int digits) {
    BigDecimal rounded = magnitude.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    return magnitude.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private String scientific(BigDecimal magnitude, int digits) {
    int exponent = exponent(magnitude, digits + 1);
    return fixed(magnitude.movePointLeft(exponent), digits)
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private String general(BigDecimal magnitude, int digits) {
    int exponent = exponent(magnitude, digits);
    String text =
        exponent < -4 || exponent >= digits
            ? scientific(magnitude, digits - 1)
            : fixed(magnitude, digits - 1 - exponent);
    int end = text.contains("e") ? text.indexOf('e') : text.length();
    int kept = end;
    while (!flags.contains("#")
        && text.lastIndexOf('.', kept - 1) >= 0
        && "0.".indexOf(text.charAt(kept - 1)) >= 0) {
      kept--;
    }
    return text.substring(0, kept) + text.substring(end);
  }
}
