package dev.stride.api;

import java.util.List;
import java.util.Map;

/** Where a request's time went, and what each pass did. */
public record Metrics(
    boolean cached,
    long queueMicros,
    long parseMicros,
    long verifyMicros,
    long executeMicros,
    long printMicros,
    long totalMicros,
    int operationsBefore,
    int operationsAfter,
    List<PassMetrics> passes) {

  /** One finished pass. */
  public record PassMetrics(
      String name,
      long micros,
      boolean changed,
      int operationsAfter,
      Map<String, Integer> counters,
      Map<String, Integer> declined) {}
}
