package dev.stride.core.validate;

import dev.stride.core.validate.smt.SmtSolver;
import java.time.Duration;

/**
 * The means and assumptions of one comparison.
 *
 * @param steps the interpreter's steps for all functions together
 * @param distinctMemrefs whether the caller promises that memref arguments never overlap
 */
public record ValidationOptions(long steps, boolean distinctMemrefs, SmtSolver solver) {
  /** This many steps take well under a millisecond, so the verdict comes before the deadline. */
  private static final long STEPS_PER_MILLISECOND = 2_400;

  public static final ValidationOptions DEFAULT = of(Duration.ofSeconds(10), false, SmtSolver.NONE);

  /** Returns options whose steps depend only on the timeout, so that a verdict is repeatable. */
  public static ValidationOptions of(Duration timeout, boolean distinctMemrefs, SmtSolver solver) {
    return new ValidationOptions(
        timeout.toMillis() * STEPS_PER_MILLISECOND, distinctMemrefs, solver);
  }

  /** Returns the time that a comparison leaves before the deadline, for the rest of the request. */
  long reserveNanos() {
    return Duration.ofMillis(steps / STEPS_PER_MILLISECOND).toNanos() / 6;
  }

  /** Returns the solver, limited so that it too leaves the reserve. */
  SmtSolver punctualSolver() {
    return (script, maxNanos, budget) ->
        solver.run(
            script, Math.max(0, Math.min(maxNanos, budget.nanosLeft() - reserveNanos())), budget);
  }

  public ValidationOptions withSteps(long count) {
    return new ValidationOptions(count, distinctMemrefs, solver);
  }
}
