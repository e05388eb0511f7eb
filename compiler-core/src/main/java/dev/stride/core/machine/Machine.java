package dev.stride.core.machine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs compiled functions on its own call stack. It affects only its memory and environment. */
public final class Machine {
  /** The maximum depth of the call stack. */
  public static final int MAX_FRAMES = 100_000;

  /** An exception in flight. Its type is a null pointer if it was thrown outside the module. */
  public record Thrown(Pointer object, Pointer type) {}

  /** The state that {@code setjmp} saves. */
  public static final class JumpBuffer implements RuntimeValue {
    private final StackFrame frame;
    private final int step;
    private final CallDescriptor call;

    private JumpBuffer(StackFrame frame, CallDescriptor call) {
      this.frame = frame;
      this.step = frame.next;
      this.call = call;
    }
  }

  private final Linker linker;
  private final Environment environment;
  private final ResourceMeter meter;
  private final Memory memory;
  private final Set<Nondeterminism> used = EnumSet.noneOf(Nondeterminism.class);
  private final Map<RuntimeValue, Thrown> exceptions = new HashMap<>();
  private final Map<Class<?>, Object> states = new HashMap<>();
  private Tracer tracer = Tracer.NONE;
  private CallMonitor monitor = CallMonitor.NONE;
  private Choices choices = Choices.usual();
  private boolean ignoresHeuristics;
  private @Nullable StackFrame frame;
  private @Nullable RunOutcome outcome;
  private Thrown thrown = new Thrown(Pointer.NULL, Pointer.NULL);

  public Machine(Linker linker, Environment environment, ResourceMeter meter) {
    this.linker = linker;
    this.environment = environment;
    this.meter = meter;
    this.memory = new Memory(this, linker.pointerWidth());
    meter.attach(memory);
  }

  public Machine withTracer(Tracer observer) {
    tracer = observer;
    return this;
  }

  public Machine withMonitor(CallMonitor checker) {
    monitor = checker;
    return this;
  }

  /** Says how the run resolves {@link Nondeterminism}. */
  public Machine withChoices(Choices made) {
    choices = made;
    memory.displace(made.variant() * 48L);
    return this;
  }

  /** Makes a run take new code even at the small sizes for which that is not worth it. */
  public Machine ignoringHeuristics(boolean ignores) {
    ignoresHeuristics = ignores;
    return this;
  }

  public boolean ignoresHeuristics() {
    return ignoresHeuristics;
  }

  public int variant() {
    return choices.variant();
  }

  public Choices choices() {
    return choices;
  }

  public CallMonitor monitor() {
    return monitor;
  }

  /** Returns true if the running function may access address 0. */
  public boolean isNullValid() {
    return frame != null && FunctionLike.isNullValidAt(frame.function.source());
  }

  public Linker linker() {
    return linker;
  }

  public Environment environment() {
    return environment;
  }

  public ResourceMeter meter() {
    return meter;
  }

  public Memory memory() {
    return memory;
  }

  public Tracer tracer() {
    return tracer;
  }

  public StackFrame frame() {
    return requireNonNull(frame);
  }

  /** Returns the operation that is running, or null outside a run. */
  public @Nullable Operation currentOp() {
    return frame == null ? null : frame.function.owners[Math.max(0, frame.next - 1)];
  }

  public void use(Nondeterminism kind) {
    used.add(kind);
  }

  /** Returns the kinds of nondeterminism that the run has depended on so far. */
  public Set<Nondeterminism> nondeterminism() {
    return used;
  }

  /** Runs a function to its end. Memory persists, so another run may follow. */
  public RunOutcome run(CompiledFunction compiled, List<RuntimeValue> arguments) {
    try {
      frame = null;
      states.clear();
      enter(compiled, arguments, null);
      for (StackFrame running = frame; running != null; running = frame) {
        meter.spend(1);
        running.function.steps[running.next++].run(running);
      }
      return requireNonNull(outcome);
    } catch (StopException stop) {
      return stop.at(frame == null ? compiled.source() : currentOp());
    }
  }

  public void call(RuntimeValue callee, CallDescriptor call, List<RuntimeValue> arguments) {
    Memory.Site site = memory.locate(callee, 0, 1, "call");
    MemoryObject function = site.object();
    CompiledFunction compiled = environment.interposes(function) ? null : linker.compile(function);
    StackFrame caller = frame();
    List<RuntimeValue> passed = monitor.calling(call, function, arguments, caller.depth + 1);
    if (compiled != null) {
      enter(compiled, passed, call);
    } else if (function.kind() == MemoryObject.Kind.CODE || function.extent() != null) {
      environment.call(function, call, passed, this);
      if (frame == caller) {
        // A library function that has no result does not finish its call.
        monitor.returned(List.of(), caller.depth + 1);
      }
    } else {
      throw StopException.undefined("call of %s, which is not a function", function.label());
    }
  }

  private void enter(
      CompiledFunction compiled, List<RuntimeValue> arguments, @Nullable CallDescriptor call) {
    if (frame != null && frame.depth == MAX_FRAMES) {
      throw StopException.exhausted("calls nest more than %s deep", MAX_FRAMES);
    } else if (call != null && !compiled.accepts(call)) {
      throw StopException.unsupported(
          "the call does not have the type of the function that it calls");
    }
    meter.allocateSparse(compiled.footprint);
    List<RuntimeValue> passed =
        monitor.entering(compiled.source(), arguments, frame == null ? 1 : frame.depth + 1);
    frame = new StackFrame(this, compiled, passed, frame, call);
  }

  /** Completes a call by assigning its results in the current frame. */
  public void finishCall(CallDescriptor call, List<RuntimeValue> results) {
    monitor.returned(results, frame().depth + 1);
    call.results().writeNew(frame(), results);
  }

  public void leave(List<RuntimeValue> results) {
    StackFrame popped = pop();
    if (popped.call == null) {
      monitor.returned(results, popped.depth);
      end(RunOutcome.Kind.RETURNED, results, popped, "it returns");
    } else {
      finishCall(popped.call, results);
    }
  }

  /** Returns what a dialect keeps for the length of one run, and creates it on first use. */
  public <T> T state(Class<T> type, Supplier<T> create) {
    return type.cast(states.computeIfAbsent(type, key -> create.get()));
  }

  /** Returns the first frame of a new thread, which has a copy of another frame's registers. */
  public StackFrame fork(StackFrame parent) {
    meter.allocateSparse(parent.function.footprint);
    return parent.copy();
  }

  /** Switches to the thread whose innermost frame this is. */
  public void resume(StackFrame innermost) {
    frame = innermost;
  }

  /** Ends the running thread, from its first frame. Another must be resumed in the same step. */
  public void exitThread() {
    pop();
  }

  private StackFrame pop() {
    StackFrame popped = frame();
    popped.stackRestore(0);
    meter.release(popped.footprint());
    frame = popped.caller;
    return popped;
  }

  private void end(
      RunOutcome.Kind kind, List<RuntimeValue> results, StackFrame last, String message) {
    outcome =
        new RunOutcome(kind, results, last.function.owners[last.next - 1], message, List.of());
  }

  /** Returns the exception with this object, or else the most recent one. */
  public Thrown thrown(RuntimeValue object) {
    return exceptions.getOrDefault(object, thrown);
  }

  /** Returns the most recent exception. */
  public Thrown thrown() {
    return thrown;
  }

  /** Unwinds to the nearest call with a handler, starting with {@code from} in this frame. */
  public void raise(Thrown exception, @Nullable CallDescriptor from) {
    thrown = exception;
    exceptions.put(exception.object, exception);
    CallDescriptor call = from;
    while (call == null || call.unwind() == null) {
      StackFrame popped = pop();
      call = popped.call;
      if (call == null) {
        monitor.unwound(popped.depth);
        end(RunOutcome.Kind.THREW, List.of(), popped, "an exception leaves it");
        return;
      }
    }
    monitor.unwound(frame().depth + 1);
    call.unwind().run(frame());
  }

  public JumpBuffer setJump(CallDescriptor call) {
    return new JumpBuffer(frame(), call);
  }

  /** Makes the call that saved the state return again, as {@code longjmp} does. */
  public void longJump(JumpBuffer bookmark, RuntimeValue result) {
    while (frame().depth > bookmark.frame.depth) {
      pop();
    }
    if (frame != bookmark.frame) {
      throw StopException.undefined("jump into a function that has returned");
    }
    monitor.unwound(frame().depth + 1);
    bookmark.frame.next = bookmark.step;
    finishCall(bookmark.call, List.of(result));
  }
}
