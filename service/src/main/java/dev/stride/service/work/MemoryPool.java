package dev.stride.service.work;

import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/**
 * The part of the heap that requests share. Each takes from it before it allocates: as its body
 * arrives and as its IR grows. Nobody waits for room while holding a worker, so nobody can
 * deadlock.
 */
@Component
public final class MemoryPool {
  /**
   * Leases up to this may use the last eighth, so that large requests cannot shut small ones out.
   */
  private static final long SMALL_LEASE = 1 << 20;

  private final long capacity;
  private final AtomicLong used = new AtomicLong();
  private final IdentityHashMap<Object, Share> shares = new IdentityHashMap<>();

  MemoryPool(StrideProperties properties, MeterRegistry registry) {
    capacity = properties.memory().inFlightBytes();
    Gauge.builder("stride.memory.in.flight", used::get)
        .description("Heap that requests hold")
        .baseUnit("bytes")
        .register(registry);
    Gauge.builder("stride.memory.capacity", () -> capacity)
        .description("Heap that requests may hold")
        .baseUnit("bytes")
        .register(registry);
  }

  /** One that holds nothing yet. */
  public Lease lease() {
    return new Lease(SMALL_LEASE);
  }

  /** One for work that can wait, and so never uses the last eighth. */
  public Lease patientLease() {
    return new Lease(0);
  }

  /**
   * Counts a result for as long as some reply is being sent from it, and once however many are. It
   * is in the heap already, so this cannot fail.
   */
  public Share share(Object result, long bytes) {
    synchronized (shares) {
      Share share = shares.computeIfAbsent(result, key -> new Share(result, bytes));
      used.addAndGet(share.users++ == 0 ? bytes : 0);
      return share;
    }
  }

  /** The memory of a result. Each who was given it releases it once. */
  public final class Share {
    private final Object result;
    private final long bytes;
    private int users;

    private Share(Object result, long bytes) {
      this.result = result;
      this.bytes = bytes;
    }

    public void release() {
      synchronized (shares) {
        if (--users == 0) {
          shares.remove(result);
          used.addAndGet(-bytes);
        }
      }
    }
  }

  /** What the bodies of accepted batches may take together. */
  public long roomForBatches() {
    return largestLease() / 4;
  }

  long largestLease() {
    return capacity - capacity / 8;
  }

  private boolean take(long bytes, long ceiling) {
    for (long now = used.get(); now + bytes <= ceiling; now = used.get()) {
      if (used.compareAndSet(now, now + bytes)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Some of the pool. A worker may still ask for more after its request has ended, and gets none.
   */
  public final class Lease implements AutoCloseable {
    private final long small;
    private long held;
    private boolean isClosed;

    private Lease(long small) {
      this.small = small;
    }

    /** Makes it hold at least so much in all, if there is room. */
    public synchronized boolean hold(long bytes) {
      if (isClosed
          || (bytes > held && !take(bytes - held, bytes <= small ? capacity : largestLease()))) {
        return false;
      }
      held = Math.max(held, bytes);
      return true;
    }

    public synchronized void shrinkTo(long bytes) {
      used.addAndGet(Math.min(0, bytes - held));
      held = Math.min(held, bytes);
    }

    /** Whether it could hold so much if the service were idle. */
    public boolean couldEverHold(long bytes) {
      return bytes <= largestLease();
    }

    @Override
    public synchronized void close() {
      shrinkTo(0);
      isClosed = true;
    }
  }
}
