package dev.stride.core.validate.smt;

import dev.stride.core.machine.RuntimeValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a solver found out about whether one function refines another. */
public sealed interface SolverAnswer {
  /**
   * No input makes the target differ from the source.
   *
   * @param vacuous whether that is only so because the source is undefined on every input
   */
  record Proved(boolean vacuous) implements SolverAnswer {}

  /**
   * The target does not refine the source on these arguments.
   *
   * @param arguments one for each parameter, which is null where any value will do
   */
  record Counterexample(List<@Nullable RuntimeValue> arguments) implements SolverAnswer {}

  /** The question could not be put to the solver, or the solver did not settle it. */
  record Unknown(String reason) implements SolverAnswer {}
}
