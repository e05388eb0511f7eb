package dev.stride.service.work;

import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/**
 * The part of the heap that requests share. Each takes from it before it allocates: as its body
 * arrives, as its IR grows, and for its reply. Nobody waits for room, so nobody can deadlock.
 */
@Component
public final class MemoryPool {
  /**
   * Leases up to this may use the last eighth, so that large requests cannot shut small ones out.
   */
  private static final long SMALL_LEASE = 1 << 20;

  private final long capacity;
  private final AtomicLong used = new AtomicLong();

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
    return new Lease();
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
    private long held;
    private boolean isClosed;

    private Lease() {}

    /** Makes it hold at least so much in all, if there is room. */
    public synchronized boolean hold(long bytes) {
      if (isClosed
          || (bytes > held
              && !take(bytes - held, bytes <= SMALL_LEASE ? capacity : largestLease()))) {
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
