package dev.stride.core.machine;

import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;

/** Charges a run's steps and memory to the request's budget, and enforces a limit on its steps. */
public final class ResourceMeter implements AutoCloseable {
  /** Allocation also costs steps, so a limit on steps limits memory too. */
  private static final int BYTES_PER_STEP = 32;

  /** A run leaves one part in this many of the memory budget for examining its results. */
  private static final int SPARED_BY_RUN = 8;

  /** That examination leaves one part in this many for the reply. */
  private static final int SPARED_AFTER_RUN = 32;

  private final Budget budget;
  private final List<Memory> memories = new ArrayList<>(1);
  private int spared = SPARED_BY_RUN;
  private long limit;
  private long steps;
  private long held;

  public ResourceMeter(Budget budget, long limit) {
    this.budget = budget;
    this.limit = limit;
  }

  public static ResourceMeter unlimited(Budget budget) {
    return new ResourceMeter(budget, Long.MAX_VALUE);
  }

  public Budget budget() {
    return budget;
  }

  public long steps() {
    return steps;
  }

  /** Removes the step limit, so that the memory of a finished run can be examined. */
  public void liftLimit() {
    limit = Long.MAX_VALUE;
    spared = SPARED_AFTER_RUN;
  }

  public void spend(long count) {
    if (count < 0 || count > limit - steps) {
      steps = Math.max(steps, Math.min(limit, Integer.MAX_VALUE));
      throw StopException.exhausted("it takes more than %s steps", limit);
    }
    steps += count;
    budget.tick((int) Math.min(count, 1 << 20));
  }

  public void allocate(long bytes) {
    spend(bytes / BYTES_PER_STEP);
    allocate(budget, bytes, spared);
    held += bytes;
  }

  /** Allocates memory that mostly stays untouched, such as registers, for fewer steps. */
  void allocateSparse(long bytes) {
    spend(bytes / (8 * BYTES_PER_STEP));
    allocate(budget, bytes, spared);
    held += bytes;
  }

  /** Charges for compiled code, which outlives the run that first needs it. */
  static void allocateCode(Budget budget, long bytes) {
    allocate(budget, bytes, SPARED_BY_RUN);
  }

  /** Stops only the run if memory is short, since a greedy program is not an invalid request. */
  private static void allocate(Budget budget, long bytes, int spared) {
    requireRoom(budget, bytes, spared);
    budget.allocate(bytes);
  }

  /** Stops the run unless so many bytes could be allocated. */
  public void requireRoom(long bytes) {
    requireRoom(budget, bytes, spared);
  }

  private static void requireRoom(Budget budget, long bytes, int spared) {
    long all = budget.memoryLimit();
    if (bytes > all - all / spared - budget.memoryUsed()) {
      throw StopException.exhausted(
          "it needs more memory than the budget of %s MiB has left", all >> 20);
    }
  }

  public void release(long bytes) {
    held -= bytes;
    budget.release(bytes);
  }

  void attach(Memory memory) {
    memories.add(memory);
  }

  /** Releases all memory that was charged through this meter. */
  @Override
  public void close() {
    memories.forEach(Memory::detach);
    memories.clear();
    release(held);
  }
}
