package dev.stride.core.dialect.gpu;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Registers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A point at which threads wait for each other, and then exchange values.
 *
 * @param exchange maps the threads that have arrived, in order, to the results of each
 */
public record Rendezvous(
    Operation op,
    Scope scope,
    Registers results,
    BiFunction<Machine, List<Arrival>, Reply> exchange) {

  /** Says which threads take part. */
  public enum Scope {
    /** The lanes of a subgroup that reach the operation. */
    SUBGROUP,
    /** The threads of a workgroup that reach the operation. */
    ACTIVE_THREADS,
    /** All threads of a workgroup, which is undefined unless all reach the operation. */
    WORKGROUP,
    /** The threads of a workgroup that have not ended, at any operation of the same kind. */
    LIVE_THREADS
  }

  /** A thread that waits, with its innermost frame and the values that it brings. */
  record Arrival(GpuThread thread, StackFrame frame, Rendezvous at, List<RuntimeValue> operands) {}

  /** Gives each thread that has arrived its results. */
  @FunctionalInterface
  interface Reply {
    List<RuntimeValue> to(Arrival arrival);
  }

  /** Emits the step at which a thread waits. */
  static void emit(
      Operation op,
      Scope scope,
      List<Value> operands,
      List<Value> results,
      Assembler code,
      BiFunction<Machine, List<Arrival>, Reply> exchange) {
    Rendezvous point = new Rendezvous(op, scope, code.registers(results), exchange);
    code.act(
        operands, (frame, in) -> Grid.current(frame.machine()).arrive(frame, point, List.of(in)));
  }

  /** Writes the results into the frames of the threads that have arrived. */
  void complete(Machine machine, List<Arrival> arrivals) {
    machine.meter().spend(arrivals.size());
    Reply reply = exchange.apply(machine, arrivals);
    arrivals.forEach(each -> each.at.results.write(each.frame, reply.to(each)));
  }
}
