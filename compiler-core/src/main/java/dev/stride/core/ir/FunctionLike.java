package dev.stride.core.ir;

/** Marks the op kinds that define a function, like {@code mlir::FunctionOpInterface}. */
public interface FunctionLike {

  /** Returns true if the function must not be optimised, as with LLVM's {@code optnone}. */
  default boolean isOptimizationDisabled(Operation function) {
    return false;
  }

  /** Removes whatever makes {@link #isOptimizationDisabled} true. */
  default void enableOptimization(Operation function) {}

  /** Returns true if the function may access address 0, as with {@code null_pointer_is_valid}. */
  default boolean isNullValid(Operation function) {
    return false;
  }

  /** Returns true if an operation is, or is directly in, a function that may access address 0. */
  static boolean isNullValidAt(Operation op) {
    Operation function = op.kind() instanceof FunctionLike || !op.isAttached() ? op : op.parentOp();
    return function.kind() instanceof FunctionLike kind && kind.isNullValid(function);
  }

  static FunctionLike of(Operation function) {
    return (FunctionLike) function.kind();
  }
}
