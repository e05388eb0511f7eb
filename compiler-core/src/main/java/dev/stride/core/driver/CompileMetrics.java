package dev.stride.core.driver;

import dev.stride.core.pass.PassRun;
import java.util.List;

/**
 * The times and counts of a compilation. Operations are counted inside functions, and without debug
 * records.
 *
 * @param queueNanos the time from creating the task until a thread ran it
 * @param verifyNanos the time for verifying both the input and the result
 * @param passes the passes that finished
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
