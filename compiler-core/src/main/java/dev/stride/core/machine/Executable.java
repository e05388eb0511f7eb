package dev.stride.core.machine;

import dev.stride.core.ir.Operation;

/** Is implemented by the op kinds that the interpreter can execute. */
@FunctionalInterface
public interface Executable {
  /** The semantics of an operation that cannot be executed. */
  Executable NONE =
      (op, code) -> {
        throw Assembler.unsupported(op);
      };

  /** Emits the steps of the operation, or throws {@link StopException#unsupported}. */
  void translate(Operation op, Assembler code);
}
