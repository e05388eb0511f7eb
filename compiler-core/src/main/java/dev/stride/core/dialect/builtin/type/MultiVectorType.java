package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;

/** A vector such as {@code vector<2x[4]xf32>}. Values of rank 1 have a {@link VectorType}. */
public record MultiVectorType(List<Long> shape, List<Boolean> scalable, Type element)
    implements ShapedType {
  @Override
  public Type scalar() {
    return element;
  }

  @Override
  public Type withElement(Type other) {
    return shape.size() == 1
        ? new VectorType(shape.get(0), scalable.get(0), other)
        : new MultiVectorType(shape, scalable, other);
  }
}
