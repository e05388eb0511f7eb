package dev.stride.service.work;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fair queueing over flows. The next job is the oldest of the flow that has the fewest jobs
 * running, and flows that tie take turns. So a flow of long jobs cannot take all workers from one
 * of short jobs. It is not safe for several threads.
 */
final class FairQueue<F, J> {
  /** The flows that have jobs waiting, in the order of their turns. */
  private final Map<F, Deque<J>> waiting = new LinkedHashMap<>();

  private final Map<F, Integer> running = new HashMap<>();

  void add(F flow, J job) {
    waiting.computeIfAbsent(flow, key -> new ArrayDeque<>()).add(job);
  }

  /** Takes the next job, which counts as running until its flow has {@link #finished} one. */
  @Nullable J start() {
    F flow = nextFlow();
    Deque<J> jobs = waiting.remove(flow);
    if (flow == null || jobs == null) {
      return null;
    }
    J job = jobs.remove();
    if (!jobs.isEmpty()) {
      waiting.put(flow, jobs);
    }
    running.merge(flow, 1, Integer::sum);
    return job;
  }

  /** It passes at most as many flows as there are workers. */
  private @Nullable F nextFlow() {
    F best = null;
    int fewest = Integer.MAX_VALUE;
    for (F flow : waiting.keySet()) {
      int count = running.getOrDefault(flow, 0);
      if (count < fewest) {
        best = flow;
        fewest = count;
      }
      if (count == 0) {
        break;
      }
    }
    return best;
  }

  void finished(F flow) {
    running.computeIfPresent(flow, (key, count) -> count == 1 ? null : count - 1);
  }

  /** Returns false if the job is not waiting. */
  boolean remove(F flow, J job) {
    Deque<J> jobs = waiting.get(flow);
    boolean wasWaiting = jobs != null && jobs.remove(job);
    waiting.computeIfPresent(flow, (key, rest) -> rest.isEmpty() ? null : rest);
    return wasWaiting;
  }

  /**
   * The newest job of the longest of some flows, if a job of the given flow has a better claim to
   * its place.
   */
  @Nullable J surplusOver(F flow, Predicate<F> among) {
    Deque<J> own = waiting.get(flow);
    int withNewcomer = own == null ? 1 : own.size() + 1;
    return waiting.entrySet().stream()
        .filter(each -> among.test(each.getKey()) && each.getValue().size() > withNewcomer)
        .map(Map.Entry::getValue)
        .max(Comparator.comparingInt(Deque::size))
        .map(Deque::getLast)
        .orElse(null);
  }
}
