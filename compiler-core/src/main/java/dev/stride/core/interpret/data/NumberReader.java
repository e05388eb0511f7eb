package dev.stride.core.interpret.data;

import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one number from JSON-like data. */
final class NumberReader {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1," + Limits.MAX_DIGITS + "}");
  private static final Pattern BITS = Pattern.compile("0x\\p{XDigit}{1," + Limits.MAX_DIGITS + "}");
  private static final Map<String, Double> SPECIAL =
      Map.of("nan", Double.NaN, "inf", Double.POSITIVE_INFINITY, "-inf", Double.NEGATIVE_INFINITY);

  private NumberReader() {}

  /** Returns the number, or null if it does not fit. An integer may be signed or unsigned. */
  static @Nullable RuntimeValue read(@Nullable Object data, ValueLayout layout) {
    if (data instanceof String text && BITS.matcher(text).matches()) {
      BigInteger bits = new BigInteger(text.substring(2), 16);
      return bits.bitLength() <= layout.width() ? layout.ofBits(bits) : null;
    }
    BigInteger integer = integer(data);
    if (layout.type() instanceof FloatType type) {
      Double value =
          data instanceof Number number
              ? (Double) number.doubleValue()
              : SPECIAL.get(String.valueOf(data));
      return type == FloatType.PPC_FP128
          ? null
          : integer != null
              ? Floats.of(new BigDecimal(integer), false, type)
              : value == null ? null : Floats.of(value, type);
    }
    integer =
        data instanceof Boolean flag && layout.width() == 1
            ? BigInteger.valueOf(flag ? 1 : 0)
            : integer;
    return integer != null && integer.bitLength() <= layout.width() - (integer.signum() < 0 ? 1 : 0)
        ? layout.ofBits(integer)
        : null;
  }

  static @Nullable BigInteger integer(@Nullable Object data) {
    boolean isInteger =
        data instanceof Integer
            || data instanceof Long
            || data instanceof BigInteger
            || (data instanceof String text && DECIMAL.matcher(text).matches());
    return isInteger ? new BigInteger(String.valueOf(data)) : null;
  }
}
