package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Executable;
import java.util.List;

/**
 * Declares what asynchronous operations share, like {@code gpu::AsyncOpInterface}: the tokens that
 * they wait for, and the one that they may give. A run finishes each before it starts the next.
 */
public final class AsyncOps {
  public static final String DEPENDENCIES = "asyncDependencies";
  public static final String TOKEN = "asyncToken";

  private static final Type TOKEN_TYPE = new OpaqueType("!gpu.async.token");

  private AsyncOps() {}

  /**
   * Declares the first operands, the last result and {@code $async}.
   *
   * @param semantics does the work, and need not define the token
   */
  public static Declaration declare(Declaration declaration, Executable semantics) {
    return declaration
        .variadicOperand(DEPENDENCIES, TypeConstraint.exactly(TOKEN_TYPE))
        .optionalResult(TOKEN, TypeConstraint.exactly(TOKEN_TYPE))
        .custom("async", AsyncOps::read, AsyncOps::print)
        .semantics(
            (op, code) -> {
              semantics.translate(op, code);
              code.perform(Ops.values(op, TOKEN), List.of(), (frame, in) -> List.of(Bits.ZERO));
            });
  }

  public static boolean isAsync(Operation op) {
    return !Ops.values(op, TOKEN).isEmpty();
  }

  public static List<Value> dependencies(Operation op) {
    return Ops.values(op, DEPENDENCIES);
  }

  /** Returns the effects of its work. If the host waits for other work, it may see any effect. */
  public static int effects(Operation op, int own) {
    return isAsync(op) || dependencies(op).isEmpty() ? own : own | Effect.ANY;
  }

  static void read(OpAsmParser in, OperationState state) {
    if (in.accept("async")) {
      state.type(TOKEN, TOKEN_TYPE);
    }
    if (in.peek() == '[') {
      state.unresolved(DEPENDENCIES, in.list('[', in::operand, ']'));
    }
  }

  static void print(Operation op, OpAsmPrinter out) {
    out.text(isAsync(op) ? "async" : "");
    if (!dependencies(op).isEmpty()) {
      out.text(isAsync(op) ? " [" : "[").values(dependencies(op)).text(']');
    }
  }
}
