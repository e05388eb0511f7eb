package dev.stride.service.work;

import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Task;
import dev.stride.core.support.Budget;
import dev.stride.service.StrideProperties;
import java.util.Objects;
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

  private final StrideProperties properties;
  private final CompileMeters meters;
  private final WorkerPool interactive;
  private final WorkerPool bulk;

  Workers(StrideProperties properties, CompileMeters meters) {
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
   * @param deadlineNanos on the scale of {@link System#nanoTime}
   * @throws RejectedExecutionException if there is no room for the job
   */
  public CompileResult run(
      Function<Budget, Task> task, int size, boolean executes, long deadlineNanos) {
    WorkerPool pool =
        executes || size > properties.pools().bulkThreshold().toBytes() ? bulk : interactive;
    Budget budget = new Budget(deadlineNanos, properties.limits().maxMemory().toBytes());
    CompileResult result = pool.run(task.apply(budget), budget);
    meters.record(result, size);
    if (result instanceof CompileResult.Failure failure) {
      log(failure);
    }
    return result;
  }

  /** Only classes and frames are logged, because messages may quote the user's IR. */
  private static void log(CompileResult.Failure failure) {
    Throwable exception = failure.exception();
    if (exception != null) {
      Throwable origin = Objects.requireNonNullElse(exception.getCause(), exception);
      Throwable trace = new Throwable(origin.getClass().getName());
      trace.setStackTrace(exception.getStackTrace());
      LOG.error("Internal fault; pass: {}", failure.diagnostics().get(0).pass(), trace);
    }
  }

  @Override
  public void close() {
    interactive.close();
    bulk.close();
  }
}
