package dev.stride.service.http;

import dev.stride.service.work.MemoryPool;

/** Takes memory for what a route is about to allocate. */
final class Room {
  private Room() {}

  /** {@code ifNever} is the refusal if not even an idle service has so much. */
  static void require(MemoryPool.Lease lease, long bytes, ProblemType ifNever) {
    if (!lease.couldEverHold(bytes)) {
      throw new RefusalException(
          ifNever,
          "this needs about %d MiB, which is more memory than the service has for a request; a plain body needs least"
              .formatted(bytes >> 20));
    } else if (!lease.hold(bytes)) {
      throw RefusalException.overloaded();
    }
  }
}
