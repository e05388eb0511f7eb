package dev.stride.service.work;

import dev.stride.core.driver.CompileResult;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * A task that the workers have accepted.
 *
 * @param result completes on the caller's executor, by the deadline at the latest. It fails with a
 *     {@code RejectedExecutionException} if the task loses its place or finds no memory, and with a
 *     {@code CancellationException} if the caller hangs up.
 * @param isRepeatable says, once there is a result, whether an equal request would get the same
 */
public record Work(
    CompletableFuture<CompileResult> result,
    BooleanSupplier hasStarted,
    BooleanSupplier isRepeatable) {
  public Work repeatableIf(BooleanSupplier condition) {
    return new Work(result, hasStarted, condition);
  }
}
