package dev.stride.service.work;

import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Task;
import dev.stride.core.support.Budget;
import dev.stride.service.StrideProperties;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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

  private final StrideProperties properties;
  private final MemoryPool memory;
  private final CompileMeters meters;
  private final WorkerPool interactive;
  private final WorkerPool bulk;

  Workers(StrideProperties properties, CompileMeters meters, MemoryPool memory) {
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

  /**
   * Does a task, and returns by the deadline at the latest.
   *
   * @throws RejectedExecutionException if there is no room for the job
   */
  public CompileResult run(Function<Budget, Task> task, Ticket ticket) {
    WorkerPool pool =
        ticket.isBulk() || ticket.size() > properties.pools().bulkThreshold().toBytes()
            ? bulk
            : interactive;
    long room = Math.max(0, memory.largestLease() - (long) COPIES_OF_INPUT * ticket.size());
    long limit = Math.min(properties.limits().maxMemory().toBytes(), room / HEAP_PER_BUDGETED_BYTE);
    long usual =
        Math.min(limit * HEAP_PER_BUDGETED_BYTE, (long) HEAP_PER_INPUT_BYTE * ticket.size());
    MemoryPool.Lease lease = ticket.lease();
    if (!lease.hold(usual)) {
      throw new RejectedExecutionException();
    }
    Budget budget =
        new Budget(
            ticket.deadlineNanos(),
            limit,
            bytes -> lease.hold(Math.max(usual, HEAP_PER_BUDGETED_BYTE * bytes)));
    CompileResult result = pool.run(task.apply(budget), budget);
    meters.record(result, ticket.size());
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
  }
}
