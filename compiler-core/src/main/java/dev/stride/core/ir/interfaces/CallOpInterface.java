package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a call in either language, like {@code mlir::CallOpInterface}. It also says what the
 * callee may do with each argument, which by default is anything.
 */
@FunctionalInterface
public interface CallOpInterface {
  /** A call, whose callee is either a value or a symbol. The other of the two is null. */
  record Call(@Nullable Value callee, @Nullable Attribute symbol, List<Value> arguments) {}

  /** Returns null if the operation is no call. */
  @Nullable Call call(Operation op);

  /** Returns the {@link Effect} bits of a call on the memory that an argument points to. */
  default int effectsThrough(Operation call, int argument) {
    return Effect.READ | Effect.WRITE;
  }

  /** Returns false if the operand is an argument of which no copy outlives the call. */
  default boolean mayCapture(OpOperand operand) {
    return true;
  }

  static @Nullable Call of(Operation op) {
    return op.kind() instanceof CallOpInterface kind ? kind.call(op) : null;
  }
}
