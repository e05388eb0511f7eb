package dev.stride.core.ir;

/** A vector of {@code length} elements, or of a run-time multiple of that if it is scalable. */
public record VectorType(long length, boolean scalable, Type element) implements Type {
  @Override
  public Type scalar() {
    return element;
  }

  /** Returns a vector of {@code element} if {@code shape} is a vector, or else the element. */
  public static Type shapedLike(Type shape, Type element) {
    return shape instanceof VectorType vector
        ? new VectorType(vector.length, vector.scalable, element)
        : element;
  }

  /** Returns true if both are scalars, or both are vectors with the same element count. */
  public static boolean sameShape(Type left, Type right) {
    if (left instanceof VectorType first && right instanceof VectorType second) {
      return first.length == second.length && first.scalable == second.scalable;
    }
    return !(left instanceof VectorType) && !(right instanceof VectorType);
  }
}
