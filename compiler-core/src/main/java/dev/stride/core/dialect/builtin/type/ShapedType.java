package dev.stride.core.dialect.builtin.type;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Elements arranged in dimensions. Use {@link #of}, which takes plain vectors too. */
public sealed interface ShapedType extends Type permits TensorType, MemRefType, MultiVectorType {
  /** A size, stride or offset that is known only at run time. */
  long DYNAMIC = Long.MIN_VALUE;

  /** Empty also if the rank is unknown. */
  List<Long> shape();

  Type element();

  /** The same arrangement of other elements. */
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

  /** For a static shape. It stops at the largest long. */
  default long elementCount() {
    long count = 1;
    for (long size : shape()) {
      count = size != 0 && count > Long.MAX_VALUE / size ? Long.MAX_VALUE : count * size;
    }
    return count;
  }

  /** Whether the two could be the same at run time. */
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

  /** {@code element} in the shape of a vector or tensor, or else {@code element} alone. */
  static Type like(Type model, Type element) {
    return model.scalar() == model ? element : requireNonNull(of(model)).withElement(element);
  }
}
