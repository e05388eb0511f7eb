package dev.stride.core.ir;

/** Implemented by kinds of operation that define a function: passes run on each in turn. */
public interface FunctionLike {

  /** Whether the input asks that the function be left as it is. */
  default boolean isOptimizationDisabled(Operation function) {
    return false;
  }

  /** Withdraws that request. */
  default void enableOptimization(Operation function) {}

  static FunctionLike of(Operation function) {
    return (FunctionLike) function.kind();
  }
}
