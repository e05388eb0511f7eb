package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** Implemented by kinds of operation that define a function: passes run on each in turn. */
public interface FunctionLike {
  /** The function's name, if it has one. */
  @Nullable Name functionName(Operation function);

  /** Whether the input asks that the function be left as it is. */
  boolean isOptimizationDisabled(Operation function);

  /** Withdraws that request. */
  void enableOptimization(Operation function);

  static FunctionLike of(Operation function) {
    return (FunctionLike) function.kind();
  }
}
