package dev.stride.core.machine;

import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;

/** Counts a run's steps and memory against the request's budget, and against a limit of its own. */
public final class ResourceMeter implements AutoCloseable {
  /** Taking memory costs steps too, so a limit on steps is one on memory. */
  private static final int BYTES_PER_STEP = 32;

  /** A run leaves this part of the memory budget for the work on what it did. */
  private static final int SPARED_BY_RUN = 8;

  /** That work leaves this part for the reply. */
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

  /** For the work on a run's memory once the run is over. */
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

  public void take(long bytes) {
    spend(bytes / BYTES_PER_STEP);
    allocate(budget, bytes, spared);
    held += bytes;
  }

  /** For memory that is mostly never touched, such as the registers of a large function. */
  void hold(long bytes) {
    spend(bytes / (8 * BYTES_PER_STEP));
    allocate(budget, bytes, spared);
    held += bytes;
  }

  /** For translated code, which outlasts the run that first needs it. */
  static void allocateCode(Budget budget, long bytes) {
    allocate(budget, bytes, SPARED_BY_RUN);
  }

  /** A program that wants too much is no fault of the request, so only its run ends. */
  private static void allocate(Budget budget, long bytes, int spared) {
    long all = budget.memoryLimit();
    if (bytes > all - all / spared - budget.memoryUsed()) {
      throw StopException.exhausted(
          "it needs more memory than the budget of %s MiB has left", all >> 20);
    }
    budget.allocate(bytes);
  }

  public void release(long bytes) {
    held -= bytes;
    budget.release(bytes);
  }

  void payFor(Memory memory) {
    memories.add(memory);
  }

  /** Gives back all the memory. */
  @Override
  public void close() {
    memories.forEach(Memory::detach);
    memories.clear();
    release(held);
  }
}
