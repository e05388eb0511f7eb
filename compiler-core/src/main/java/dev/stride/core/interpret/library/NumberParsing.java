package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code strtol}, {@code strtod} and their kin, in the "C" locale. They never set errno. */
final class NumberParsing {
  private static final Pattern FLOAT =
      Pattern.compile(
          "(?<inf>inf(?:inity)?)|nan(?:\\(\\w*+\\))?"
              + "|0x(?<hex>\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)(?:p(?<twos>[-+]?\\d++))?"
              + "|(?<digits>\\d++\\.?\\d*+|\\.\\d++)(?:e(?<tens>[-+]?\\d++))?",
          Pattern.CASE_INSENSITIVE);

  /** The longest float that is read. The exact digits of a double take a quarter of that. */
  private static final int MAX_LENGTH = 4096;

  /** Beyond this exponent, a number of {@link #MAX_LENGTH} overflows or underflows any format. */
  private static final BigInteger MAX_EXPONENT = BigInteger.valueOf(40_000);

  private final LibraryCall call;
  private final boolean negative;
  private long position;

  /** The offset after the last character of the number, or 0 if there is no number. */
  private long end;

  private NumberParsing(LibraryCall call) {
    this.call = call;
    while (IntFunctions.is("isspace", peek(0))) {
      position++;
    }
    negative = peek(0) == '-';
    position += negative || peek(0) == '+' ? 1 : 0;
  }

  static void addTo(Library.Table table) {
    Map.of("atoi", "p:d", "atol", "p:l", "atoll", "p:q")
        .forEach((name, signature) -> table.add(name, signature, NumberParsing::atoi));
    table.add("strtol", "ppd:l", call -> strtol(call, true));
    table.add("strtoll", "ppd:q", call -> strtol(call, true));
    table.add("strtoul", "ppd:l", call -> strtol(call, false));
    table.add("strtoull", "ppd:q", call -> strtol(call, false));
    Map.of("atof", "p:D", "strtod", "pp:D", "strtof", "pp:F", "strtold", "pp:f")
        .forEach((name, signature) -> table.add(name, signature, NumberParsing::strtod));
  }

  private static void atoi(LibraryCall call) {
    BigInteger number = new NumberParsing(call).integer(10);
    if (number.bitLength() >= call.resultWidth()) {
      throw StopException.undefined("the number does not fit in %s bits", call.resultWidth());
    }
    call.finish(Numbers.of(number, call.resultWidth()));
  }

  private static void strtol(LibraryCall call, boolean signed) {
    long base = call.number(2);
    if (base < 0 || base == 1 || base > Character.MAX_RADIX) {
      call.finish(0);
      return;
    }
    NumberParsing parser = new NumberParsing(call);
    BigInteger number = parser.integer((int) base);
    BigInteger max = Numbers.ones(call.resultWidth() - (signed ? 1 : 0));
    BigInteger nearest =
        signed ? number.min(max).max(max.not()) : number.abs().compareTo(max) > 0 ? max : number;
    parser.storeEnd();
    call.finish(Numbers.of(nearest, call.resultWidth()));
  }

  private static void strtod(LibraryCall call) {
    List<ValueLayout> results = call.site().resultLayouts();
    NumberParsing parser = new NumberParsing(call);
    RuntimeValue number =
        parser.floating(results.isEmpty() ? FloatType.DOUBLE : Floats.typeOf(results.get(0)));
    parser.storeEnd();
    call.finish(number);
  }

  private int peek(long ahead) {
    call.machine().meter().spend(1);
    return call.byteAt(call.pointer(0), position + ahead);
  }

  private void storeEnd() {
    if (call.arguments().size() > 1 && call.pointer(1).address() != 0) {
      call.store(1, PointerType.DEFAULT, call.pointer(0).plus(end));
    }
  }

  /** Reads an integer. One that overflows every type stops growing. */
  private BigInteger integer(int given) {
    boolean hasPrefix =
        (given == 0 || given == 16)
            && peek(0) == '0'
            && IntFunctions.toLower(peek(1)) == 'x'
            && IntFunctions.is("isxdigit", peek(2));
    int base = hasPrefix ? 16 : given != 0 ? given : peek(0) == '0' ? 8 : 10;
    position += hasPrefix ? 2 : 0;
    BigInteger number = BigInteger.ZERO;
    for (int digit = Character.digit(peek(0), base);
        digit >= 0;
        digit = Character.digit(peek(0), base)) {
      if (number.bitLength() <= 2 * Long.SIZE) {
        number = number.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
      }
      end = ++position;
    }
    return negative ? number.negate() : number;
  }

  private RuntimeValue floating(FloatType type) {
    StringBuilder word = new StringBuilder();
    for (int next = peek(0);
        IntFunctions.is("isalnum", next) || "+-._()".indexOf(next) >= 0;
        next = peek(word.length())) {
      word.append((char) next);
    }
    Matcher number = FLOAT.matcher(word);
    if (!number.lookingAt()) {
      return Floats.of(0, type);
    } else if (number.end() > MAX_LENGTH) {
      throw StopException.exhausted("a number is longer than %s characters", MAX_LENGTH);
    }
    end = position + number.end();
    if (number.group("hex") == null && number.group("digits") == null) {
      double special = number.group("inf") == null ? Double.NaN : Double.POSITIVE_INFINITY;
      return Floats.of(negative ? -special : special, type);
    }
    BigDecimal magnitude = magnitude(number);
    return Floats.of(negative ? magnitude.negate() : magnitude, negative, type);
  }

  private BigDecimal magnitude(Matcher number) {
    String hex = number.group("hex");
    if (hex == null) {
      return new BigDecimal(number.group("digits"))
          .scaleByPowerOfTen(exponent(number.group("tens")));
    }
    int places = hex.contains(".") ? hex.length() - 1 - hex.indexOf('.') : 0;
    int twos = exponent(number.group("twos")) - 4 * places;
    BigDecimal base = new BigDecimal(twos < 0 ? "0.5" : "2");
    return new BigDecimal(new BigInteger(hex.replace(".", ""), 16))
        .multiply(base.pow(Math.abs(twos)));
  }

  private int exponent(@Nullable String written) {
    int exponent =
        written == null
            ? 0
            : new BigInteger(written).min(MAX_EXPONENT).max(MAX_EXPONENT.negate()).intValue();
    call.machine().meter().spend(Math.abs(exponent));
    return exponent;
  }
}
