package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ranked or unranked tensor, written {@code tensor<?x4xf32>} or {@code tensor<*xf32>}. */
public record TensorType(
    boolean isRanked, List<Long> shape, Type element, @Nullable Attribute encoding)
    implements ShapedType {
  public static TensorType of(List<Long> shape, Type element) {
    return new TensorType(true, shape, element, null);
  }

  @Override
  public Type scalar() {
    return element;
  }

  @Override
  public Type withElement(Type other) {
    return new TensorType(isRanked, shape, other, encoding);
  }
}
