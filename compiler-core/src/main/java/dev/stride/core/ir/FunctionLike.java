package dev.stride.core.ir;

/** Marks the op kinds that define a function, like {@code mlir::FunctionOpInterface}. */
public interface FunctionLike {

  /** Returns true if the function must not be optimised, as with LLVM's {@code optnone}. */
  default boolean isOptimizationDisabled(Operation function) {
    return false;
  }

  /** Removes whatever makes {@link #isOptimizationDisabled} true. */
  default void enableOptimization(Operation function) {}

  static FunctionLike of(Operation function) {
    return (FunctionLike) function.kind();
  }
}
