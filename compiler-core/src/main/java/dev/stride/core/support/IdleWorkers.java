package dev.stride.core.support;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/** The threads that may help with requests, for as long as no other request needs a processor. */
public final class IdleWorkers {
  public static final IdleWorkers NONE = new IdleWorkers(() -> 0, Runnable::run);

  private final IntSupplier unused;
  private final Executor threads;
  private final AtomicInteger helping = new AtomicInteger();

  /** {@code unused} says how many processors have no request of their own now. */
  public IdleWorkers(IntSupplier unused, Executor threads) {
    this.unused = unused;
    this.threads = threads;
  }

  public boolean isEmpty() {
    return helping.get() >= unused.getAsInt();
  }

  /** Starts a task on an idle thread, or returns false. Each that was started must be released. */
  public boolean tryStart(Runnable help) {
    int limit = unused.getAsInt();
    if (helping.getAndUpdate(count -> count < limit ? count + 1 : count) >= limit) {
      return false;
    }
    threads.execute(help);
    return true;
  }

  public void release(int count) {
    helping.addAndGet(-count);
  }

  /** Returns true if threads that are helping should stop, because other requests have come. */
  public boolean areNeeded() {
    return helping.get() > unused.getAsInt();
  }
}
