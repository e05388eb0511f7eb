package dev.stride.core.support;

import java.util.function.LongPredicate;
import java.util.function.LongSupplier;

/**
 * The time and memory that one request may use.
 *
 * <p>Deadlines are cooperative: every loop whose length depends on the input calls {@link #tick}.
 * Only {@link #cancel} may be called from another thread.
 */
public final class Budget {
  /** A tick stands for tens of nanoseconds, so the clock is read several times a millisecond. */
  private static final int TICKS_PER_CHECK = 4096;

  /** How much memory is asked of the supply at a time, beyond an eighth of what is in use. */
  private static final long MEMORY_STEP = 128 << 10;

  private long deadlineNanos;
  private final LongSupplier clock;
  private final LongPredicate supply;
  private final long memoryLimit;
  private volatile boolean cancelled;
  private int ticksLeft = TICKS_PER_CHECK;
  private long memoryUsed;
  private long memoryBorrowed;
  private long memoryGranted;
  private volatile boolean starved;

  /** A budget that shares its memory with nobody. */
  public Budget(long deadlineNanos, long memoryLimit) {
    this(deadlineNanos, memoryLimit, bytes -> true);
  }

  /**
   * Starts a budget.
   *
   * @param deadlineNanos on the scale of {@link System#nanoTime}
   * @param memoryLimit how many bytes of IR and text the request may create in all
   * @param supply says whether other requests leave room for so many bytes in all
   */
  public Budget(long deadlineNanos, long memoryLimit, LongPredicate supply) {
    this(deadlineNanos, memoryLimit, supply, System::nanoTime);
  }

  /** With a clock of its own, through which a test can watch the work at points that never vary. */
  public Budget(long deadlineNanos, long memoryLimit, LongPredicate supply, LongSupplier clock) {
    this.clock = clock;
    this.deadlineNanos = deadlineNanos;
    this.memoryLimit = memoryLimit;
    this.supply = supply;
  }

  /** A budget that no realistic job exhausts. */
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

  /** Reads the clock now. */
  public void checkDeadline() {
    ticksLeft = TICKS_PER_CHECK;
    if (cancelled || nanosLeft() <= 0) {
      throw new DeadlineException();
    }
  }

  /** Accounts for memory that the request is about to take. */
  public void allocate(long bytes) {
    memoryUsed += bytes;
    if (memoryUsed > memoryGranted) {
      askForMemory();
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

  /** Releases what has been borrowed since {@link #borrowed} gave this number. */
  public void repayDownTo(long earlier) {
    release(memoryBorrowed - earlier);
    memoryBorrowed = earlier;
  }

  private void askForMemory() {
    if (memoryUsed > memoryLimit) {
      throw new InvalidInputException(
          ErrorCode.TOO_LARGE,
          SourceText.NO_POSITION,
          "the module and its printed results grow past the memory budget of %d MiB"
              .formatted(memoryLimit >> 20));
    }
    long wanted = Math.min(memoryLimit, memoryUsed + memoryUsed / 8 + MEMORY_STEP);
    if (!supply.test(wanted)) {
      starved = !cancelled;
      throw new DeadlineException();
    }
    memoryGranted = wanted;
  }

  /** Whether the work was stopped because other requests had the memory, and not by the clock. */
  public boolean isStarved() {
    return starved;
  }

  /** Accounts for memory that the request has let go of. */
  public void release(long bytes) {
    memoryUsed -= bytes;
  }

  /** The bytes that have been allocated and not released. */
  public long memoryUsed() {
    return memoryUsed;
  }

  public long memoryLimit() {
    return memoryLimit;
  }

  /** For work whose time starts to run only when a worker takes it. */
  public void moveDeadline(long nanos) {
    deadlineNanos = nanos;
  }

  public long nanosLeft() {
    return deadlineNanos - clock.getAsLong();
  }

  /** Makes the working thread stop at its next check. */
  public void cancel() {
    cancelled = true;
  }
}
