package dev.stride.core.driver;

import dev.stride.core.pass.PassRun;
import java.util.List;

/**
 * Where a compilation's time went and what it did. Operations are counted inside functions, and
 * without debug records.
 *
 * @param queueNanos from when the compilation was made until a thread ran it
 * @param verifyNanos for the input and the result together
 * @param passes those that finished
 */
public record CompileMetrics(
    long queueNanos,
    long parseNanos,
    long verifyNanos,
    long executeNanos,
    long printNanos,
    long totalNanos,
    int operationsBefore,
    int operationsAfter,
    List<PassRun> passes) {}
