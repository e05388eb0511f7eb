package dev.stride.core.dialect.tensor;

import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Registers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the region of an operation once for each point of a box, in row-major order. */
public abstract class IndexLoop implements RuntimeValue {
  /** The current point. */
  protected final long[] indices;

  private final long[] sizes;
  private boolean isDone;

  protected IndexLoop(long[] sizes) {
    this.sizes = sizes;
    this.indices = new long[sizes.length];
    this.isDone = Arrays.stream(sizes).anyMatch(size -> size <= 0);
  }

  /** Returns the region's arguments at the current point, or null to skip the point. */
  protected abstract @Nullable List<RuntimeValue> arguments(Machine machine);

  /** Takes what the region yields at the current point. */
  protected abstract void accept(RuntimeValue[] yielded, Machine machine);

  /** Returns the results of the operation. */
  protected abstract List<RuntimeValue> results();

  private void advance() {
    int dimension = indices.length - 1;
    while (dimension >= 0 && ++indices[dimension] == sizes[dimension]) {
      indices[dimension--] = 0;
    }
    isDone = dimension < 0;
  }

  /** Emits the loop. {@code start} makes its state from the operation's operands. */
  public static void emit(
      Operation op, Assembler code, BiFunction<Machine, RuntimeValue[], IndexLoop> start) {
    int state = code.stateOf(op);
    Registers arguments = code.registers(op.body().entry().arguments());
    Registers results = code.registers(op.results());
    Assembler.Label end = new Assembler.Label();
    code.act(op.operands(), (frame, in) -> frame.set(state, start.apply(frame.machine(), in)));
    Assembler.Label top = code.here();
    code.emit(frame -> ((IndexLoop) frame.get(state)).enter(frame, arguments, top, end));
    code.region(
        op.body(),
        exit ->
            code.act(
                exit.operands(),
                (frame, yielded) -> {
                  IndexLoop loop = (IndexLoop) frame.get(state);
                  loop.accept(yielded, frame.machine());
                  loop.advance();
                  frame.goTo(top);
                }));
    code.bind(end);
    code.emit(frame -> results.writeNew(frame, ((IndexLoop) frame.get(state)).results()));
  }

  private void enter(
      StackFrame frame, Registers arguments, Assembler.Label top, Assembler.Label end) {
    List<RuntimeValue> values = isDone ? null : arguments(frame.machine());
    if (values != null) {
      arguments.write(frame, values);
    } else if (isDone) {
      frame.goTo(end);
    } else {
      advance();
      frame.goTo(top);
    }
  }

  /** Emits a step that gives an operation's result one index of the loop that is its parent. */
  public static void emitIndex(Operation op, int dimension, Assembler code) {
    int state = code.stateOf(op.parentOp());
    int result = code.register(op.result());
    code.emit(
        frame -> frame.set(result, new Bits(((IndexLoop) frame.get(state)).indices[dimension])));
  }
}
