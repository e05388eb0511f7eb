package dev.stride.core.machine;

import dev.stride.core.ir.Operation;

/** Implemented by the kinds of operation that have a meaning. */
@FunctionalInterface
public interface Executable {
  /** The meaning of an operation that has none. */
  Executable NONE =
      (op, code) -> {
        throw Assembler.refusal(op);
      };

  /**
   * Emits the steps that do what the operation does, or throws {@link StopException#unsupported}.
   */
  void translate(Operation op, Assembler code);
}
