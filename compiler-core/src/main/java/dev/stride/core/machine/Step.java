package dev.stride.core.machine;

/**
 * One step of a {@link CompiledFunction}. The next step follows, unless this one jumps, calls or
 * returns.
 */
@FunctionalInterface
public interface Step {
  void run(StackFrame frame);
}
