package dev.stride.service.work;

import java.time.Duration;

/**
 * What a request brings to the workers besides its task.
 *
 * @param size of its input, in bytes
 * @param isBulk whether it stays out of the interactive pool however small it is
 * @param lease holds the memory of the task
 */
public record Ticket(
    Caller caller, int size, boolean isBulk, Duration timeout, MemoryPool.Lease lease) {
  /** On the scale of {@link System#nanoTime}, for work that begins now. */
  long deadlineNanos() {
    return (caller.isInBatch() ? System.nanoTime() : caller.receivedNanos()) + timeout.toNanos();
  }
}
