package dev.stride.service.work;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Task;
import dev.stride.core.support.Budget;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One task on its way through a pool. The worker, the deadline and a client that hangs up race to
 * end it, so its result never waits for a worker that is stuck.
 */
final class Job {
  private final Ticket ticket;
  private final Task task;
  private final Budget budget;
  private final BooleanSupplier reserveMemory;
  private final WorkerPool pool;
  private final ScheduledExecutorService timer;
  private final CompletableFuture<CompileResult> result = new CompletableFuture<>();
  private volatile boolean hasWaited;
  private volatile boolean hasStarted;

  /** Whether the queue took more than half of its time. */
  private volatile boolean startedLate;

  /** {@code reserveMemory} takes what the task usually needs, and may be asked again. */
  Job(
      Ticket ticket,
      Task task,
      Budget budget,
      BooleanSupplier reserveMemory,
      WorkerPool pool,
      ScheduledExecutorService timer) {
    this.ticket = ticket;
    this.task = task;
    this.budget = budget;
    this.reserveMemory = reserveMemory;
    this.pool = pool;
    this.timer = timer;
  }

  Caller caller() {
    return ticket.caller();
  }

  boolean hasStarted() {
    return hasStarted;
  }

  /**
   * Gives the result. It fails with a {@link RejectedExecutionException} if there was no room for
   * the job, and with a {@link CancellationException} if its client has hung up.
   */
  CompletableFuture<CompileResult> submit() {
    if (!caller().isInBatch() && !reserveMemory.getAsBoolean()) {
      throw new RejectedExecutionException();
    }
    pool.submit(this);
    if (!caller().isInBatch()) {
      watchDeadline(ticket.deadlineNanos());
    }
    caller().hangUp().thenRun(this::cancel);
    return result;
  }

  void noteWaiting() {
    hasWaited = true;
  }

  private void watchDeadline(long deadlineNanos) {
    ScheduledFuture<?> alarm =
        timer.schedule(this::expire, deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    var unused = result.whenComplete((value, failure) -> alarm.cancel(false));
  }

  /** Runs on a worker. */
  void run() {
    CompileResult outcome;
    try {
      try {
        outcome = perform();
      } finally {
        pool.release(this);
      }
    } catch (RuntimeException | Error failure) {
      result.completeExceptionally(failure);
      return;
    }
    if (outcome == null) {
      refuse();
    } else {
      end(outcome);
    }
  }

  /** Null if there is no memory for the task. */
  private @Nullable CompileResult perform() {
    if (!reserveMemory.getAsBoolean()) {
      return null;
    } else if (caller().isInBatch()) {
      long deadline = ticket.deadlineNanos();
      budget.moveDeadline(deadline);
      watchDeadline(deadline);
    }
    startedLate = hasWaited && 2 * budget.nanosLeft() < ticket.timeout().toNanos();
    hasStarted = true;
    return task.run();
  }

  /** A timeout that the queue caused says nothing of the module, so the client should try again. */
  private void end(CompileResult outcome) {
    boolean isTheQueuesFault =
        outcome instanceof CompileResult.Failure failure
            && failure.cause() == CompileResult.Cause.TIMEOUT
            && (startedLate || (hasWaited && !hasStarted && !caller().isInBatch()));
    result.complete(
        isTheQueuesFault
            ? task.refuse("the request waited for a worker for most of its time; try again shortly")
            : outcome);
  }

  private void expire() {
    pool.withdraw(this);
    end(task.abandon());
  }

  void refuse() {
    result.completeExceptionally(new RejectedExecutionException());
  }

  private void cancel() {
    if (result.cancel(false)) {
      pool.withdraw(this);
      budget.cancel();
    }
  }
}
