package dev.stride.service.http;

import dev.stride.service.work.MemoryPool;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Admits batches, and has the threads that decode their members and write their lines. A body stays
 * in memory while its members wait for more, so the bodies may take only a part of it.
 */
@Component
final class Batches implements AutoCloseable {
  /** On the web server's threads, hundreds of batches would take the processors from all others. */
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          new CustomizableThreadFactory("stride-batch-"));

  private final MemoryPool memory;
  private long bodyBytes;
  private long unanswered;

  Batches(MemoryPool memory, MeterRegistry registry) {
    this.memory = memory;
    Gauge.builder("stride.batch.members.waiting", this::unanswered)
        .description("Members of accepted batches that have no result yet")
        .register(registry);
  }

  private synchronized long unanswered() {
    return unanswered;
  }

  /** A batch is refused whole or not at all. One that is alone is never refused. */
  synchronized Admission admit(byte[] body, int members) {
    if (bodyBytes > 0 && bodyBytes + body.length > memory.roomForBatches()) {
      throw RefusalException.overloaded();
    }
    bodyBytes += body.length;
    unanswered += members;
    return new Admission(memory.share(body, body.length), body.length, members);
  }

  Executor executor() {
    return threads;
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  /** What one batch counts for, until it is closed. */
  final class Admission {
    private final MemoryPool.Share share;
    private final int bytes;
    private int left;

    private Admission(MemoryPool.Share share, int bytes, int members) {
      this.share = share;
      this.bytes = bytes;
      this.left = members;
    }

    void noteAnswer() {
      synchronized (Batches.this) {
        if (left > 0) {
          left--;
          unanswered--;
        }
      }
    }

    void close() {
      synchronized (Batches.this) {
        unanswered -= left;
        left = 0;
        bodyBytes -= bytes;
      }
      share.release();
    }
  }
}
