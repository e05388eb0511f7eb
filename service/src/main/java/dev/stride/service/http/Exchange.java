package dev.stride.service.http;

import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.Ticket;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;

/**
 * A request whose body has arrived.
 *
 * @param body unzipped
 * @param received when it had been read, on the scale of {@link System#nanoTime}
 * @param workLease for the task and its reply
 */
@SuppressWarnings("ArrayRecordComponent") // Exchanges are never compared.
record Exchange(
    HttpServletRequest request,
    byte[] body,
    long received,
    ReplyFormat format,
    MemoryPool.Lease bodyLease,
    MemoryPool.Lease workLease) {

  /** For work that executes IR. */
  Ticket bulkTicket(Duration timeout) {
    return new Ticket(body.length, true, received + timeout.toNanos(), workLease);
  }
}
