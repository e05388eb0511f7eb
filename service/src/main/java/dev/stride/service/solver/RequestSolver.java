package dev.stride.service.solver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.stride.core.support.Budget;
import dev.stride.core.support.DeadlineException;
import dev.stride.core.validate.smt.SmtSolver;
import dev.stride.service.solver.ScriptMeters.Outcome;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the scripts of one request on the pool's processes. One worker uses it at a time. */
public final class RequestSolver implements SmtSolver {
  private static final Logger LOG = LoggerFactory.getLogger(RequestSolver.class);

  private final SolverPool pool;
  private final ScriptMeters meters;
  private final Duration timeout;
  private boolean hasWaited;
  private boolean hasCrashed;
  private volatile boolean hasAnsweredAll = true;

  RequestSolver(SolverPool pool, ScriptMeters meters, Duration timeout) {
    this.pool = pool;
    this.meters = meters;
    this.timeout = timeout;
  }

  /** Returns false if a script got no answer, so that an equal request may get a better verdict. */
  public boolean hasAnsweredAll() {
    return hasAnsweredAll;
  }

  @Override
  public Optional<String> run(String script, long maxNanos, Budget budget) {
    budget.checkDeadline();
    if (!pool.isEnabled()) {
      return Optional.empty();
    }
    try {
      // What crashed one process may crash the next, once for each function of the module.
      SolverProcess process = hasCrashed ? null : acquire(budget);
      if (process == null) {
        return fail(Outcome.UNAVAILABLE);
      }
      // The core chose maxNanos without knowing of the wait, which must not cost the deadline.
      long nanos = hasWaited ? Math.min(maxNanos, budget.nanosLeft() / 2) : maxNanos;
      return runOn(process, script, nanos, budget);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      return fail(Outcome.UNAVAILABLE);
    }
  }

  /** A request waits only in the first half of its time, and keeps the rest for the interpreter. */
  private @Nullable SolverProcess acquire(Budget budget) throws InterruptedException {
    SolverProcess idle = pool.poll();
    if (idle != null) {
      return idle;
    }
    hasWaited = true;
    return pool.await(budget, timeout.toNanos() / 2);
  }

  private Optional<String> runOn(SolverProcess process, String script, long nanos, Budget budget)
      throws InterruptedException {
    try {
      String printed = await(pool.submit(process, script), nanos, budget);
      pool.release(process);
      meters.count(Outcome.OK);
      return Optional.of(printed);
    } catch (TimeoutException late) {
      process.kill();
      return fail(Outcome.TIMEOUT);
    } catch (DeadlineException | InterruptedException stopped) {
      process.kill();
      meters.count(Outcome.TIMEOUT);
      throw stopped;
    } catch (ExecutionException broken) {
      process.kill();
      return fail(causeOfEnd(process));
    }
  }

  private Outcome causeOfEnd(SolverProcess process) {
    int code = process.exitCode().join();
    if (code == SolverMain.OUT_OF_MEMORY) {
      LOG.info("A script reached the solver's memory limit");
      return Outcome.EXHAUSTED;
    }
    LOG.warn("A solver process ended with code {} during a script", code);
    hasCrashed = true;
    return Outcome.CRASHED;
  }

  private static String await(Future<String> reply, long nanos, Budget budget)
      throws ExecutionException, InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (true) {
      long left = nanos - (System.nanoTime() - start);
      try {
        return reply.get(Math.min(left, SolverPool.POLL_NANOS), NANOSECONDS);
      } catch (TimeoutException notYet) {
        budget.checkDeadline();
        if (left <= SolverPool.POLL_NANOS) {
          throw notYet;
        }
      }
    }
  }

  private Optional<String> fail(Outcome outcome) {
    hasAnsweredAll = false;
    meters.count(outcome);
    return Optional.empty();
  }
}
