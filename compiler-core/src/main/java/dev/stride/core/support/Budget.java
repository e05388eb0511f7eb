package dev.stride.core.support;

import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the time and memory that one request may use.
 *
 * <p>Deadlines are cooperative: every loop whose length depends on the input calls {@link #tick}.
 * Only {@link #cancel} may be called from another thread. Threads that work in parallel each use a
 * {@link #fork}.
 */
public final class Budget {
  /** A tick is tens of nanoseconds of work, so the clock is read several times a millisecond. */
  private static final int TICKS_PER_CHECK = 4096;

  /** Each reservation from the pool exceeds the memory in use by an eighth plus this much. */
  private static final long MEMORY_STEP = 128 << 10;

  private long deadlineNanos;
  private final LongSupplier clock;
  private final LongPredicate pool;
  private final long memoryLimit;
  private volatile boolean cancelled;
  private int ticksLeft = TICKS_PER_CHECK;
  private long memoryUsed;
  private long memoryBorrowed;
  private long memoryReserved;
  private volatile boolean starved;
  private IdleWorkers idleWorkers = IdleWorkers.NONE;
  private @Nullable Budget parent;
  private boolean hasForked;

  /** The memory that forks have reserved. */
  private long memoryLent;

  /** Creates a budget that does not share a memory pool with other requests. */
  public Budget(long deadlineNanos, long memoryLimit) {
    this(deadlineNanos, memoryLimit, bytes -> true);
  }

  /**
   * Creates a budget whose memory comes from a shared pool.
   *
   * @param deadlineNanos the deadline on the scale of {@link System#nanoTime}
   * @param memoryLimit the maximum number of bytes that the request may have in use
   * @param pool reserves a total number of bytes for this request, or returns false if it cannot
   */
  public Budget(long deadlineNanos, long memoryLimit, LongPredicate pool) {
    this(deadlineNanos, memoryLimit, pool, System::nanoTime);
  }

  /** Creates a budget with its own clock, so that a test can interrupt work at fixed points. */
  public Budget(long deadlineNanos, long memoryLimit, LongPredicate pool, LongSupplier clock) {
    this.clock = clock;
    this.deadlineNanos = deadlineNanos;
    this.memoryLimit = memoryLimit;
    this.pool = pool;
  }

  /** Returns a budget that no realistic job exhausts. */
  public static Budget unlimited() {
    return new Budget(System.nanoTime() + Long.MAX_VALUE / 2, Long.MAX_VALUE);
  }

  /** Accounts for one small step of work. */
  public void tick() {
    if (--ticksLeft < 0) {
      checkDeadline();
    }
  }

  /** Accounts for a loop of {@code steps} small steps. */
  public void tick(int steps) {
    ticksLeft -= steps;
    if (ticksLeft < 0) {
      checkDeadline();
    }
  }

  /** Throws a {@link DeadlineException} if the deadline has passed or the job is cancelled. */
  public void checkDeadline() {
    ticksLeft = TICKS_PER_CHECK;
    if (cancelled || (parent != null && parent.cancelled) || nanosLeft() <= 0) {
      throw new DeadlineException();
    }
  }

  /** Accounts for memory that the request is about to allocate, and throws if it cannot. */
  public void allocate(long bytes) {
    memoryUsed += bytes;
    if (memoryUsed > memoryReserved) {
      reserveMemory();
    }
  }

  /** Accounts for memory that a pass keeps only while it works on one function or module. */
  public void borrow(long bytes) {
    memoryBorrowed += bytes;
    allocate(bytes);
  }

  public long borrowed() {
    return memoryBorrowed;
  }

  /** Releases all that was borrowed since {@link #borrowed} returned {@code earlier}. */
  public void repayDownTo(long earlier) {
    release(memoryBorrowed - earlier);
    memoryBorrowed = earlier;
  }

  private void reserveMemory() {
    long wanted = Math.min(memoryLimit, memoryUsed + memoryUsed / 8 + MEMORY_STEP);
    if (parent != null) {
      parent.lend(wanted - memoryReserved);
    } else if (memoryUsed > memoryLimit) {
      throw new InvalidInputException(
          ErrorCode.TOO_LARGE,
          SourceText.NO_POSITION,
          "the module and its printed results grow past the memory budget of %d MiB"
              .formatted(memoryLimit >> 20));
    } else if (!pool.test(wanted)) {
      starved = !cancelled;
      throw new DeadlineException();
    }
    memoryReserved = wanted;
  }

  /** Returns true if the work was stopped because the shared pool had no memory left. */
  public boolean isStarved() {
    return starved;
  }

  /** Accounts for memory that the request no longer uses. */
  public void release(long bytes) {
    memoryUsed -= bytes;
  }

  /** Returns the number of bytes that have been allocated and not released. */
  public long memoryUsed() {
    return memoryUsed;
  }

  public long memoryLimit() {
    return memoryLimit;
  }

  /** Sets a new deadline, for work whose time starts only when a worker picks it up. */
  public void moveDeadline(long nanos) {
    deadlineNanos = nanos;
  }

  public long nanosLeft() {
    return deadlineNanos - clock.getAsLong();
  }

  /** Offers threads that the work may use besides its own. */
  public void offer(IdleWorkers workers) {
    idleWorkers = workers;
  }

  /** Returns the threads that may help with work which adds about so many bytes. */
  public IdleWorkers idleWorkersFor(long bytes) {
    return memoryUsed + bytes > memoryLimit / 4 ? IdleWorkers.NONE : idleWorkers;
  }

  /** Returns a budget for another thread, with the same deadline and a share of this memory. */
  public Budget fork() {
    Budget fork = new Budget(deadlineNanos, memoryLimit, pool, clock);
    fork.parent = this;
    hasForked = true;
    return fork;
  }

  /**
   * The peak of parallel work depends on timing. So forks may use only half of the limit, and
   * whether a request fits is always decided by a run on one thread.
   */
  private synchronized void lend(long bytes) {
    memoryLent += bytes;
    SequentialOnlyException.unless(
        memoryUsed + memoryLent <= memoryLimit / 2 && pool.test(memoryReserved + memoryLent));
  }

  /** Takes over what a fork has allocated, once all threads have stopped. */
  public void join(Budget fork) {
    memoryLent -= fork.memoryReserved;
    allocate(fork.memoryUsed - fork.memoryBorrowed);
  }

  public boolean hasForked() {
    return hasForked;
  }

  /** Forgets all memory and all idle workers, for a request that starts again on one thread. */
  public void restart() {
    idleWorkers = IdleWorkers.NONE;
    hasForked = false;
    memoryUsed = 0;
    memoryBorrowed = 0;
    memoryLent = 0;
  }

  /** Makes the working thread stop at its next check. */
  public void cancel() {
    cancelled = true;
  }
}
