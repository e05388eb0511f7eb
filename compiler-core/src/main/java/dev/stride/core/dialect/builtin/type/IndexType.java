package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The type {@code index}. Its constants are stored in 64 bits, but its values have the width that
 * {@link IndexWidths} gives at each operation. Code that computes with them uses {@link #sized}.
 */
public enum IndexType implements IntegralType {
  INDEX;

  /** Returns the width in which constants are stored, which values need not have. */
  @Override
  public int width() {
    return Long.SIZE;
  }

  /** Returns an integer type as wide as values of this type are at an operation. */
  public static IntegralType sized(IntegralType type, Operation op) {
    int width = type == INDEX ? IndexWidths.at(op) : type.width();
    return width == type.width() ? type : IntegerType.of(width);
  }

  /** Returns the value that a constant has at an operation, in its {@link #sized} type. */
  public static IntegerAttribute sized(IntegerAttribute number, Operation op) {
    IntegralType type = sized(number.type(), op);
    return type == number.type() ? number : IntegerAttribute.of(type, number.value());
  }

  /** Returns an integer as an {@code index} constant, or null if it needs over 64 bits. */
  public static @Nullable IntegerAttribute stored(IntegerAttribute number) {
    return number.fitsInLong() ? IntegerAttribute.of(INDEX, number.value()) : null;
  }

  /** Wraps a stored constant to the width of {@code index} at an operation, as signed. */
  public static long wrapAt(long number, Operation op) {
    return sized(INDEX, op).wrap(number);
  }
}
