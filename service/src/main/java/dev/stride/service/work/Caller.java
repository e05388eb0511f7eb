package dev.stride.service.work;

import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/**
 * Who waits for the result of a request, or of one member of a batch.
 *
 * @param isInBatch a member of a batch waits for its turn however long the queue is, and its time
 *     starts to run only then
 * @param receivedNanos when the body had been read, on the scale of {@link System#nanoTime}
 * @param hangUp completes if nobody wants the result any more
 * @param executor takes the result on, so that neither a worker nor the timer is held up by it
 */
public record Caller(
    Client client,
    boolean isInBatch,
    long receivedNanos,
    CompletionStage<Void> hangUp,
    Executor executor) {}
