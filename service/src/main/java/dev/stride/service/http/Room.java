package dev.stride.service.http;

import dev.stride.core.pipeline.CompileResult;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultSize;
import java.util.function.Supplier;

/** Takes memory for what a route is about to allocate. */
final class Room {
  /** JSON is made from strings, in pieces that are then joined. */
  private static final int COPIES_OF_A_RESULT = 4;

  private Room() {}

  /** {@code ifNever} is the refusal if not even an idle service has so much. */
  static void require(MemoryPool.Lease lease, long bytes, ProblemType ifNever) {
    if (!lease.couldEverHold(bytes)) {
      throw new RefusalException(
          ifNever,
          "this needs about %d MiB, which is more memory than the service has for a request; a plain body and a text reply need least"
              .formatted(bytes >> 20));
    } else if (!lease.hold(bytes)) {
      throw RefusalException.overloaded();
    }
  }

  /** Makes a reply. Afterwards the lease holds only what is needed while a slow client reads it. */
  static Reply forReply(
      MemoryPool.Lease lease, CompileResult result, boolean isCopied, Supplier<Reply> making) {
    long size = ResultSize.of(result);
    // A timeout or a fault is worth more to the user than a refusal, and its size is capped.
    if (!(result instanceof CompileResult.Failure)) {
      require(lease, isCopied ? COPIES_OF_A_RESULT * size : size, ProblemType.INVALID_IR);
    }
    Reply reply = making.get();
    lease.shrinkTo(reply.body().capacity());
    return reply;
  }
}
