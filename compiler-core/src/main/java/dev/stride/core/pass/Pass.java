package dev.stride.core.pass;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;

/** A pass. Each step of a pipeline, and each thread, gets a new instance, so it may keep state. */
public sealed interface Pass {
  /** Runs on each function that has a body, in order. */
  @FunctionalInterface
  interface OnFunctions extends OnScopes {}

  /**
   * Runs on each function of LLVM IR. In MLIR, where operations may stand outside functions, it
   * runs on the module, or on the operations that the pipeline nests it under.
   */
  @FunctionalInterface
  non-sealed interface OnScopes extends Pass {
    void run(Operation scope, PassContext context);

    /** Completes a module after its last scope, like LLVM's {@code doFinalization}. */
    default void finish(IrModule module) {}
  }

  /**
   * Runs once on each module. It sees {@code optnone} functions too, so it may only look: its
   * context has no rewriter.
   */
  @FunctionalInterface
  non-sealed interface OnModule extends Pass {
    void run(IrModule module, PassContext context);
  }
}
