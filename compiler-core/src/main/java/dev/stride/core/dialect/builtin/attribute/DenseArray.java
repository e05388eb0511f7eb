package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerType;
import java.util.List;

/** {@code array<i32: 1, 2>}. */
public record DenseArray(PackedNumbers numbers) implements Attribute {
  /** For a type of whole bytes, up to eight. */
  public static DenseArray of(IntegerType type, List<? extends Number> values) {
    int stride = type.width() / Byte.SIZE;
    byte[] bytes = new byte[stride * values.size()];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) (values.get(at / stride).longValue() >>> (at % stride * Byte.SIZE));
    }
    return new DenseArray(new PackedNumbers(type, bytes));
  }
}
