package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.DenseStrings;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.math.Decimals;
import dev.stride.core.math.FloatFormat;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Prints numbers, alone and as the elements of dense attributes. */
final class NumberWriter {
  /** A dense attribute with more elements than this is printed as a hex string. */
  private static final int HEX_THRESHOLD = 100;

  private final TextBuffer out;
  private final Budget budget;
  private final Map<FloatAttribute, String> floatTexts = new HashMap<>();

  NumberWriter(TextBuffer out, Budget budget) {
    this.out = out;
    this.budget = budget;
  }

  /** Prints a number without its type. Returns true if it is a float printed in hexadecimal. */
  boolean print(TypedAttribute number) {
    if (number instanceof FloatAttribute floating) {
      budget.tick(floating.type().width() > Long.SIZE ? 4096 : 64);
      String text = floatTexts.computeIfAbsent(floating, NumberWriter::spell);
      out.append(text);
      return text.startsWith("0x");
    }
    IntegerAttribute integer = (IntegerAttribute) number;
    boolean unsigned = integer.type() instanceof SignfulType signful && !signful.signed();
    if (integer.type() instanceof IntegerType bit && bit.width() == 1) {
      out.append(integer.is(0) ? "false" : "true");
    } else if (integer.fitsInLong() && !unsigned) {
      out.append(integer.value());
    } else {
      budget.tick(integer.type().width());
      out.append((unsigned ? integer.unsignedValue() : integer.signedValue()).toString());
    }
    return false;
  }

  private static String spell(FloatAttribute number) {
    String decimal = decimal(number);
    return decimal != null
        ? decimal
        : "0x" + number.allBits().toString(16).toUpperCase(Locale.ROOT);
  }

  /** Returns a decimal that round-trips, with six digits if possible, or null if none is valid. */
  private static @Nullable String decimal(FloatAttribute number) {
    FloatFormat format = number.type().format();
    BigInteger bits = number.allBits();
    BigDecimal magnitude = format.magnitude(bits);
    // A decimal is parsed as a double, which has fewer digits and less range than a wider type.
    if (magnitude == null
        || (format.width() > Long.SIZE && !format.fromDouble(number.doubleValue()).equals(bits))) {
      return null;
    }
    String sign = format.isNegative(bits) ? "-" : "";
    BigDecimal rounded = Decimals.round(magnitude, Decimals.SHORT);
    if (rounded.compareTo(magnitude) == 0
        || format.round(format.isNegative(bits), rounded).equals(bits)) {
      return sign.concat(Decimals.shortForm(rounded));
    }
    int precision = Decimals.fullPrecision(format);
    String full = Decimals.longForm(Decimals.round(magnitude, precision), precision);
    return full.contains(".") ? sign.concat(full) : null;
  }

  void printArray(PackedNumbers numbers) {
    for (int index = 0; index < numbers.size(); index++) {
      budget.tick();
      out.append(index == 0 ? ": " : ", ");
      print(numbers.get(index));
    }
  }

  /** Prints the numbers or strings between the brackets of {@code dense<>}. */
  void printElements(TypedAttribute elements, boolean allowHex) {
    List<Long> shape = requireNonNull(ShapedType.of(elements.type())).shape();
    if (elements instanceof DenseStrings text) {
      printNested(
          shape,
          text.strings().size(),
          index -> StringLiterals.print(text.strings().get(index), out));
      return;
    }
    PackedNumbers numbers = ((DenseElements) elements).numbers();
    int parts = DenseElements.numbersPerElement(elements.type());
    if (allowHex && numbers.size() / parts > HEX_THRESHOLD) {
      printHex(
          numbers, parts == 1 && numbers.type() instanceof IntegralType bit && bit.width() == 1);
    } else if (parts == 1) {
      printNested(shape, numbers.size(), index -> printElement(numbers.get(index)));
    } else {
      printNested(shape, numbers.size() / parts, index -> printComplex(numbers, index));
    }
  }

  private void printElement(TypedAttribute number) {
    if (number instanceof IntegerAttribute bit && bit.type().width() == 1) {
      out.append(bit.is(0) ? "false" : "true");
    } else {
      print(number);
    }
  }

  private void printComplex(PackedNumbers numbers, int index) {
    out.append('(');
    printElement(numbers.get(2 * index));
    out.append(',');
    printElement(numbers.get(2 * index + 1));
    out.append(')');
  }

  private void printNested(List<Long> shape, int count, IntConsumer element) {
    for (int index = 0; index < count; index++) {
      budget.tick();
      out.append(index == 0 ? "" : ", ")
          .append("[".repeat(count == 1 ? 0 : rowsStartingAt(index, shape)));
      element.accept(index);
      out.append("]".repeat(count == 1 ? 0 : rowsStartingAt(index + 1, shape)));
    }
  }

  private static int rowsStartingAt(int index, List<Long> shape) {
    int rows = 0;
    for (long length = 1; rows < shape.size(); rows++) {
      length *= shape.get(shape.size() - 1 - rows);
      if (index % length != 0) {
        break;
      }
    }
    return rows;
  }

  private void printHex(PackedNumbers numbers, boolean asBits) {
    byte[] bytes = numbers.bytes();
    int step = asBits ? Byte.SIZE : 1;
    out.append("\"0x");
    for (int index = 0; index < bytes.length; index += step) {
      budget.tick();
      int packed = 0;
      for (int bit = 0; bit < step && index + bit < bytes.length; bit++) {
        packed |= bytes[index + bit] << bit;
      }
      StringLiterals.printHex(packed, out);
    }
    out.append('"');
  }
}
