package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerType;
import java.util.List;

/** A flat array of numbers, written {@code array<i32: 1, 2>}, like {@code mlir::DenseArrayAttr}. */
public record DenseArray(PackedNumbers numbers) implements Attribute {
  /** Returns an {@code array<i32>}. */
  public static DenseArray of(int[] values) {
    byte[] bytes = new byte[Integer.BYTES * values.length];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) (values[at / Integer.BYTES] >>> (at % Integer.BYTES * Byte.SIZE));
    }
    return new DenseArray(new PackedNumbers(IntegerType.I32, bytes));
  }

  /** Returns an array of integers, whose width must be a multiple of 8 and at most 64. */
  public static DenseArray of(IntegerType type, List<? extends Number> values) {
    int stride = type.width() / Byte.SIZE;
    byte[] bytes = new byte[stride * values.size()];
    for (int index = 0; index < values.size(); index++) {
      long value = values.get(index).longValue();
      for (int at = 0; at < stride; at++) {
        bytes[index * stride + at] = (byte) (value >>> (at * Byte.SIZE));
      }
    }
    return new DenseArray(new PackedNumbers(type, bytes));
  }
}
