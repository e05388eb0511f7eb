package dev.stride.core.support;

/**
 * The time and memory that one request may use.
 *
 * <p>Deadlines are cooperative: every loop whose length depends on the input calls {@link #tick}.
 * Only {@link #cancel} may be called from another thread.
 */
public final class Budget {
  /** A tick stands for tens of nanoseconds, so the clock is read several times a millisecond. */
  private static final int TICKS_PER_CHECK = 4096;

  private final long deadlineNanos;
  private final long memoryLimit;
  private volatile boolean cancelled;
  private int ticksLeft = TICKS_PER_CHECK;
  private long memoryUsed;

  /**
   * Starts a budget.
   *
   * @param deadlineNanos on the scale of {@link System#nanoTime}
   * @param memoryLimit how many bytes of IR and text the request may create in all
   */
  public Budget(long deadlineNanos, long memoryLimit) {
    this.deadlineNanos = deadlineNanos;
    this.memoryLimit = memoryLimit;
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
    if (memoryUsed > memoryLimit) {
      throw new InvalidInputException(
          ErrorCode.TOO_LARGE,
          SourceText.NO_POSITION,
          "the module and its printed results grow past the memory budget of %d MiB"
              .formatted(memoryLimit >> 20));
    }
  }

  /** Accounts for memory that the request has let go of. */
  public void release(long bytes) {
    memoryUsed -= bytes;
  }

  public long nanosLeft() {
    return deadlineNanos - System.nanoTime();
  }

  /** Makes the working thread stop at its next check. */
  public void cancel() {
    cancelled = true;
  }
}
