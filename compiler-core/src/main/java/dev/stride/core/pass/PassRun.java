package dev.stride.core.pass;

import java.util.Map;

/**
 * The metrics of one finished pass.
 *
 * @param declined the number of candidates that the pass left alone, by the code of the reason
 */
public record PassRun(
    String name,
    long nanos,
    boolean changed,
    int operationsAfter,
    Map<String, Integer> counters,
    Map<String, Integer> declined) {}
