package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import org.jspecify.annotations.Nullable;

/**
 * {@code index}. Its constants are stored in 64 bits, but its values have the width that {@link
 * IndexWidths} gives, so code that computes with them asks for {@link #sized} types and numbers.
 */
public enum IndexType implements IntegralType {
  INDEX;

  /** The width in which constants are stored. */
  @Override
  public int width() {
    return Long.SIZE;
  }

  /** A type whose width is the one that values of this type have at an operation. */
  public static IntegralType sized(IntegralType type, Operation op) {
    int width = type == INDEX ? IndexWidths.at(op) : type.width();
    return width == type.width() ? type : IntegerType.of(width);
  }

  /** The number that a constant stands for at an operation, in its {@link #sized} type. */
  public static IntegerAttribute sized(IntegerAttribute number, Operation op) {
    IntegralType type = sized(number.type(), op);
    return type == number.type() ? number : IntegerAttribute.of(type, number.value());
  }

  /** The constant of type {@code index} for a number, or null if it is too wide to be stored. */
  public static @Nullable IntegerAttribute stored(IntegerAttribute number) {
    return number.fitsInLong() ? IntegerAttribute.of(INDEX, number.value()) : null;
  }

  /** The signed number that is left of a stored one at an operation. */
  public static long wrapAt(long number, Operation op) {
    return sized(INDEX, op).wrap(number);
  }
}
