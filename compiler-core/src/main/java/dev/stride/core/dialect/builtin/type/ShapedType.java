package dev.stride.core.dialect.builtin.type;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tensor, memref or vector type. Test with {@link #of}, which also covers vectors of rank 1. */
public sealed interface ShapedType extends Type permits TensorType, MemRefType, MultiVectorType {
  /** Marks a size, stride or offset that is known only at run time, like {@code kDynamic}. */
  long DYNAMIC = Long.MIN_VALUE;

  /** Returns the size of each dimension, or an empty list if the type is unranked. */
  List<Long> shape();

  Type element();

  /** Returns a type of the same kind and shape with another element type. */
  Type withElement(Type other);

  default boolean isRanked() {
    return true;
  }

  default int rank() {
    return shape().size();
  }

  default int dynamicCount() {
    return Collections.frequency(shape(), DYNAMIC);
  }

  default boolean isStatic() {
    return isRanked() && dynamicCount() == 0;
  }

  /** Returns the number of elements of a static shape, saturated at the largest long. */
  default long elementCount() {
    long count = 1;
    for (long size : shape()) {
      count = size != 0 && count > Long.MAX_VALUE / size ? Long.MAX_VALUE : count * size;
    }
    return count;
  }

  /** Returns true if the two shapes could be equal at run time. */
  default boolean hasShapeCompatibleWith(ShapedType other) {
    return !isRanked() || !other.isRanked() || areCompatible(shape(), other.shape());
  }

  static boolean areCompatible(List<Long> left, List<Long> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(at -> areCompatible(left.get(at), right.get(at)));
  }

  static boolean areCompatible(long left, long right) {
    return left == right || left == DYNAMIC || right == DYNAMIC;
  }

  static @Nullable ShapedType of(Type type) {
    if (type instanceof VectorType vector) {
      return new MultiVectorType(
          List.of(vector.length()), List.of(vector.scalable()), vector.element());
    }
    return type instanceof ShapedType shaped ? shaped : null;
  }

  /** Returns {@code element} in the shape of a vector or tensor, or else as it is. */
  static Type like(Type model, Type element) {
    return model.scalar() == model ? element : requireNonNull(of(model)).withElement(element);
  }
}
