package dev.stride.core.pass;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;

/** One run of a pass over one module. It is made for that run, so it may keep state. */
public sealed interface Pass {
  /** Runs on each function that has a body, in order. */
  @FunctionalInterface
  non-sealed interface OnFunctions extends Pass {
    void run(Operation function, PassContext context);
  }

  /**
   * Runs on each function of LLVM IR. In MLIR, where operations may stand outside functions, it
   * runs on the module, or on the operations that the pipeline nests it under.
   */
  @FunctionalInterface
  non-sealed interface OnScopes extends Pass {
    void run(Operation scope, PassContext context);
  }

  /** Runs once. */
  @FunctionalInterface
  non-sealed interface OnModule extends Pass {
    void run(IrModule module, PassContext context);
  }
}
