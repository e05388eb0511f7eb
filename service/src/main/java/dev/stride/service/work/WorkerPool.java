package dev.stride.service.work;

import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Task;
import dev.stride.core.support.Budget;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** A fixed number of threads behind a bounded queue. */
final class WorkerPool implements AutoCloseable {
  private final String name;
  private final ThreadPoolExecutor executor;

  WorkerPool(String name, @Nullable Integer threads, int queue) {
    int count = threads != null ? threads : Runtime.getRuntime().availableProcessors();
    this.name = name;
    this.executor =
        new ThreadPoolExecutor(
            count,
            count,
            0,
            TimeUnit.SECONDS,
            queue == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(queue),
            new CustomizableThreadFactory("stride-" + name + "-"));
  }

  String name() {
    return name;
  }

  int active() {
    return executor.getActiveCount();
  }

  int size() {
    return executor.getMaximumPoolSize();
  }

  int queued() {
    return executor.getQueue().size();
  }

  /**
   * Waits for a task until its deadline, and no longer.
   *
   * @throws RejectedExecutionException if the queue is full or the pool is closed
   */
  CompileResult run(Task work, Budget budget) {
    FutureTask<CompileResult> future = new FutureTask<>(work::run);
    executor.execute(future);
    try {
      return future.get(budget.nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException late) {
      return abandon(work, future);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      return abandon(work, future);
    } catch (ExecutionException error) {
      throw new IllegalStateException("a worker died", error);
    }
  }

  /** A task that has not started gives up its place in the queue at once. */
  private CompileResult abandon(Task work, Runnable future) {
    executor.remove(future);
    return work.abandon();
  }

  @Override
  public void close() {
    executor.shutdown();
  }
}
