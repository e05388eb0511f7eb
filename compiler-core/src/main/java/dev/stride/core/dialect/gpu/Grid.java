package dev.stride.core.dialect.gpu;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.gpu.GpuThread.Geometry;
import dev.stride.core.dialect.gpu.Rendezvous.Arrival;
import dev.stride.core.dialect.gpu.Rendezvous.Scope;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Schedules the threads of a launch. Blocks run one after the other. In a block each thread runs
 * until it ends or comes to a {@link Rendezvous}, and when none can go on, those that wait for each
 * other are released. Code outside a launch is the only thread of its grid.
 */
final class Grid {
  private static final Geometry ALONE = new Geometry(Geometry.ONE, Geometry.ONE, Geometry.ONE);

  private final Machine machine;
  private final Deque<Arrival> released = new ArrayDeque<>();

  /** The threads of the block that wait, by their numbers. */
  private final TreeMap<Long, Arrival> waiting = new TreeMap<>();

  private GpuThread thread = new GpuThread(ALONE, 0, 0);
  private @Nullable Launch launch;
  private long started;

  /**
   * A running launch.
   *
   * @param host the frame that waits for it, and that each thread starts as a copy of
   * @param entry where the threads start
   * @param sharedMemory the dynamic shared memory of the running block
   */
  private record Launch(StackFrame host, Assembler.Label entry, RuntimeValue sharedMemory) {}

  private Grid(Machine machine) {
    this.machine = machine;
  }

  static Grid current(Machine machine) {
    return machine.state(Grid.class, () -> new Grid(machine));
  }

  /** Returns the thread that is running. */
  GpuThread thread() {
    return thread;
  }

  RuntimeValue dynamicSharedMemory() {
    if (launch == null) {
      throw StopException.unsupported("only a launch gives dynamic shared memory a size");
    }
    return launch.sharedMemory;
  }

  /** Starts the threads of a block. The host goes on with its next step when all have ended. */
  void runBlock(
      StackFrame host, Assembler.Label entry, Geometry geometry, long block, RuntimeValue shared) {
    if (launch != null) {
      throw StopException.unsupported("a launch from inside a kernel cannot be executed");
    }
    launch = new Launch(host, entry, shared);
    thread = new GpuThread(geometry, block, 0);
    started = 0;
    schedule();
  }

  /** Ends the running thread. */
  void exit() {
    machine.exitThread();
    schedule();
  }

  /** Makes the running thread wait. */
  void arrive(StackFrame frame, Rendezvous point, List<RuntimeValue> operands) {
    Arrival arrival = new Arrival(thread, frame, point, operands);
    if (launch == null) {
      point.complete(machine, List.of(arrival));
    } else {
      waiting.put(thread.number(), arrival);
      schedule();
    }
  }

  private void schedule() {
    Launch running = requireNonNull(launch);
    // The host is the current frame while threads are made, so that errors have a place.
    machine.resume(running.host);
    if (started < Geometry.volume(thread.geometry().block())) {
      StackFrame first = machine.fork(running.host);
      first.goTo(running.entry);
      resume(new GpuThread(thread.geometry(), thread.block(), started++), first);
      return;
    }
    if (released.isEmpty() && !waiting.isEmpty() && !releaseSubgroups()) {
      releaseWorkgroup();
    }
    Arrival next = released.poll();
    if (next == null) {
      launch = null;
      thread = new GpuThread(ALONE, 0, 0);
    } else {
      resume(next.thread(), next.frame());
    }
  }

  private void resume(GpuThread next, StackFrame frame) {
    thread = next;
    machine.resume(frame);
  }

  /** Releases the lanes that wait for their subgroups, and returns false if there are none. */
  private boolean releaseSubgroups() {
    Map<Long, List<Arrival>> subgroups = new TreeMap<>();
    machine.meter().spend(waiting.size());
    for (Arrival each : waiting.values()) {
      if (each.at().scope() == Scope.SUBGROUP) {
        subgroups.computeIfAbsent(each.thread().subgroup(), key -> new ArrayList<>()).add(each);
      }
    }
    for (List<Arrival> lanes : subgroups.values()) {
      if (!areTogether(lanes)) {
        throw StopException.unsupported(
            "the lanes of a subgroup wait at different operations, and a device may order them as it likes");
      }
      release(lanes);
    }
    return !subgroups.isEmpty();
  }

  private void releaseWorkgroup() {
    List<Arrival> all = List.copyOf(waiting.values());
    Rendezvous point = all.get(0).at();
    if (!areTogether(all) || (point.scope() == Scope.WORKGROUP && all.size() < started)) {
      throw StopException.undefined("only some threads of a workgroup reach %s", point.op());
    }
    release(all);
  }

  /** Also makes the first one's frame current, so that an error points at what it waits at. */
  private boolean areTogether(List<Arrival> arrivals) {
    Rendezvous first = arrivals.get(0).at();
    machine.resume(arrivals.get(0).frame());
    return arrivals.stream()
        .map(Arrival::at)
        .allMatch(
            point ->
                first.scope() == Scope.LIVE_THREADS
                    ? point.scope() == Scope.LIVE_THREADS
                    : point.op() == first.op());
  }

  private void release(List<Arrival> arrivals) {
    arrivals.get(0).at().complete(machine, arrivals);
    arrivals.forEach(each -> waiting.remove(each.thread().number()));
    released.addAll(arrivals);
  }
}
