package dev.stride.core.machine;

/**
 * One step of a {@link Routine}. The next step follows, unless this one jumps, calls or returns.
 */
@FunctionalInterface
public interface Action {
  void run(Frame frame);
}
