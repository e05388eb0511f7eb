package dev.stride.service.work;

/**
 * What a request brings to the workers besides its task.
 *
 * @param size of its input, in bytes
 * @param isBulk whether it stays out of the interactive pool however small it is
 * @param deadlineNanos on the scale of {@link System#nanoTime}
 * @param lease holds the memory of the task, and then of its result
 */
public record Ticket(int size, boolean isBulk, long deadlineNanos, MemoryPool.Lease lease) {}
