package dev.stride.service.http;

import dev.stride.service.work.Caller;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.Ticket;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;

/**
 * A request whose body has arrived.
 *
 * @param body unzipped
 * @param workLease for the task
 */
@SuppressWarnings("ArrayRecordComponent") // Exchanges are never compared.
record Exchange(
    HttpServletRequest request,
    byte[] body,
    Caller caller,
    ReplyFormat format,
    MemoryPool.Lease bodyLease,
    MemoryPool.Lease workLease) {

  /** For work that executes IR. */
  Ticket bulkTicket(Duration timeout) {
    return new Ticket(caller, body.length, true, timeout, workLease);
  }
}
