package dev.stride.service.work;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * A fixed number of threads behind a fair queue. The queue's limit is for single requests: a batch
 * puts only a few members into it at a time, and those are never refused.
 */
final class WorkerPool implements AutoCloseable {
  /** A client's batches are a flow of their own, so that they do not starve its single requests. */
  private record Flow(Client client, boolean isBatches) {
    static Flow of(Job job) {
      return new Flow(job.caller().client(), job.caller().isInBatch());
    }
  }

  private final String name;
  private final int size;
  private final int queueLimit;
  private final ExecutorService threads;
  private final FairQueue<Flow, Job> queue = new FairQueue<>();
  private int active;
  private int queued;

  WorkerPool(String name, @Nullable Integer threads, int queueLimit) {
    this.name = name;
    this.size = threads != null ? threads : Runtime.getRuntime().availableProcessors();
    this.queueLimit = queueLimit;
    this.threads =
        Executors.newFixedThreadPool(size, new CustomizableThreadFactory("stride-" + name + "-"));
  }

  String name() {
    return name;
  }

  int size() {
    return size;
  }

  synchronized int active() {
    return active;
  }

  /** Counts the single requests that wait. */
  synchronized int queued() {
    return queued;
  }

  /**
   * Starts a job, or lets it wait. If the queue is full, the client that has most in it loses a
   * place.
   *
   * @throws RejectedExecutionException if that is the job's own client, or the pool is closed
   */
  void submit(Job job) {
    Job displaced = enqueue(job);
    if (displaced != null) {
      displaced.refuse();
    }
  }

  private synchronized @Nullable Job enqueue(Job job) {
    Job displaced = null;
    if (active == size) {
      job.noteWaiting();
      if (!job.caller().isInBatch() && queued == queueLimit) {
        displaced = queue.surplusOver(Flow.of(job), flow -> !flow.isBatches);
        if (displaced == null) {
          throw new RejectedExecutionException();
        }
        withdraw(displaced);
      }
    }
    queue.add(Flow.of(job), job);
    queued += placesOf(job);
    startNext();
    return displaced;
  }

  private static int placesOf(Job job) {
    return job.caller().isInBatch() ? 0 : 1;
  }

  /** Frees the place of a job. Returns false if a worker has taken it already. */
  synchronized boolean withdraw(Job job) {
    boolean wasWaiting = queue.remove(Flow.of(job), job);
    queued -= wasWaiting ? placesOf(job) : 0;
    return wasWaiting;
  }

  private synchronized void startNext() {
    Job job = active < size ? queue.start() : null;
    if (job != null) {
      active++;
      queued -= placesOf(job);
      threads.execute(job::run);
    }
  }

  /** A job says this before it hands on its result, so that its client finds the worker free. */
  synchronized void release(Job job) {
    queue.finished(Flow.of(job));
    active--;
    if (!threads.isShutdown()) {
      startNext();
    }
  }

  @Override
  public synchronized void close() {
    threads.shutdown();
  }
}
