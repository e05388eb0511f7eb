package dev.stride.service.work;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Task;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IdleWorkers;
import dev.stride.service.StrideProperties;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Sends each task to a pool, so that large inputs and runs of IR cannot hold up small compilations.
 */
@Component
public final class Workers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

  /** The heap that one byte of a budget stands for. Side tables and garbage are not in a budget. */
  private static final int HEAP_PER_BUDGETED_BYTE = 2;

  /**
   * What a task usually needs. Holding it from the start refuses work before it is done, not
   * half-way.
   */
  private static final int HEAP_PER_INPUT_BYTE = 12;

  /** A body and the IR in it stay beside the task. */
  private static final int COPIES_OF_INPUT = 3;

  /** For less input, waking threads and filling their caches costs more than it gains. */
  private static final int PARALLEL_FROM_BYTES = 256 << 10;

  private final StrideProperties properties;
  private final MemoryPool memory;
  private final CompileMeters meters;
  private final ScheduledExecutorService timer;
  private final WorkerPool interactive;
  private final WorkerPool bulk;
  private final int processors = Runtime.getRuntime().availableProcessors();

  /** These stand in for idle workers. They hold no place in a pool, so no request waits for one. */
  private final ExecutorService helpers =
      Executors.newCachedThreadPool(new CustomizableThreadFactory("stride-helper-"));

  private final IdleWorkers idleWorkers = new IdleWorkers(this::unusedProcessors, helpers);

  Workers(
      StrideProperties properties,
      CompileMeters meters,
      MemoryPool memory,
      ScheduledExecutorService timer) {
    this.timer = timer;
    this.memory = memory;
    StrideProperties.Pools pools = properties.pools();
    this.properties = properties;
    this.meters = meters;
    this.interactive =
        new WorkerPool("interactive", pools.interactiveThreads(), pools.interactiveQueue());
    this.bulk = new WorkerPool("bulk", pools.bulkThreads(), pools.bulkQueue());
    meters.watch(interactive);
    meters.watch(bulk);
  }

  private int unusedProcessors() {
    return Math.min(processors - interactive.active(), bulk.size()) - bulk.active();
  }

  /**
   * Hands a task to a pool, and returns at once.
   *
   * @throws RejectedExecutionException if there is no room for the job
   */
  public Work submit(Function<Budget, Task> task, Ticket ticket) {
    WorkerPool pool =
        ticket.isBulk() || ticket.size() > properties.pools().bulkThreshold().toBytes()
            ? bulk
            : interactive;
    // A member of a batch waits for memory, so its limit must be within reach beside the batches.
    long taken =
        (long) COPIES_OF_INPUT * ticket.size()
            + (ticket.caller().isInBatch() ? memory.roomForBatches() : 0);
    long room = Math.max(0, memory.largestLease() - taken);
    long limit = Math.min(properties.limits().maxMemory().toBytes(), room / HEAP_PER_BUDGETED_BYTE);
    long usual =
        Math.min(limit * HEAP_PER_BUDGETED_BYTE, (long) HEAP_PER_INPUT_BYTE * ticket.size());
    MemoryPool.Lease lease = ticket.lease();
    Budget budget =
        new Budget(
            ticket.deadlineNanos(),
            limit,
            bytes -> lease.hold(Math.max(usual, HEAP_PER_BUDGETED_BYTE * bytes)));
    if (ticket.size() >= PARALLEL_FROM_BYTES) {
      budget.offer(idleWorkers);
    }
    Job job = new Job(ticket, task.apply(budget), budget, () -> lease.hold(usual), pool, timer);
    return new Work(
        job.submit()
            .handleAsync(
                (result, failure) -> report(result, failure, ticket), ticket.caller().executor()),
        job::hasStarted,
        () -> true);
  }

  private CompileResult report(
      @Nullable CompileResult result, @Nullable Throwable error, Ticket ticket) {
    if (result == null) {
      throw new CompletionException(error);
    } else if (ticket.caller().isInBatch()
        && result instanceof CompileResult.Failure failure
        && failure.cause() == CompileResult.Cause.NO_ROOM) {
      // A member of a batch tries again, so this is not how it ends.
      throw new RejectedExecutionException();
    }
    meters.of(ticket.caller().client()).record(result, ticket.size());
    if (result instanceof CompileResult.Failure failure) {
      log(failure);
    }
    return result;
  }

  private static void log(CompileResult.Failure failure) {
    Throwable exception = failure.exception();
    if (exception != null) {
      LOG.error(
          "Internal fault; pass: {}",
          failure.diagnostics().get(0).pass(),
          Faults.withoutMessage(exception));
    }
  }

  @Override
  public void close() {
    interactive.close();
    bulk.close();
    helpers.shutdown();
  }
}
