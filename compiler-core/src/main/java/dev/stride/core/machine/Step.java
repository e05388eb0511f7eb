package dev.stride.core.machine;

/** One instruction of a {@link CompiledFunction}. It falls through unless it transfers control. */
@FunctionalInterface
public interface Step {
  void run(StackFrame frame);
}
