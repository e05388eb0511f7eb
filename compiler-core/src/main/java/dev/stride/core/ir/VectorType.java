package dev.stride.core.ir;

/** A vector of {@code length} elements, or if scalable of a run-time multiple of that. */
public record VectorType(long length, boolean scalable, Type element) implements Type {
  @Override
  public Type scalar() {
    return element;
  }

  /** {@code element} in the shape of {@code shape}: a vector like it, or a scalar. */
  public static Type shapedLike(Type shape, Type element) {
    return shape instanceof VectorType vector
        ? new VectorType(vector.length, vector.scalable, element)
        : element;
  }

  /** Whether both are scalars, or vectors of one length. */
  public static boolean sameShape(Type left, Type right) {
    if (left instanceof VectorType first && right instanceof VectorType second) {
      return first.length == second.length && first.scalable == second.scalable;
    }
    return !(left instanceof VectorType) && !(right instanceof VectorType);
  }
}
