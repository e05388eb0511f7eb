package dev.stride.core.validate.smt;

import dev.stride.core.support.Budget;
import java.util.Optional;

/** Runs SMT-LIB scripts. The core has no solver of its own, so its host supplies one. */
@FunctionalInterface
public interface SmtSolver {
  /** The solver of a host that has none. */
  SmtSolver NONE = (script, maxNanos, budget) -> Optional.empty();

  /**
   * Runs a script in a fresh context, and returns what the solver printed. The result is empty if
   * the solver is missing, fails, or has not finished after {@code maxNanos}. The call ends as any
   * other work does if the budget's deadline passes or it is cancelled.
   */
  Optional<String> run(String script, long maxNanos, Budget budget);
}
