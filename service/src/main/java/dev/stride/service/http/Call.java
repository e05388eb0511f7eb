package dev.stride.service.http;

import dev.stride.service.gate.ApiKeys;
import dev.stride.service.gate.RequestLog;
import dev.stride.service.work.Caller;
import dev.stride.service.work.Client;
import dev.stride.service.work.MemoryPool;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request to a {@link PostServlet}, from its headers to its reply. */
final class Call implements Upload.Receiver {
  private final PostServlet route;
  private final Backend backend;
  private final HttpServletRequest request;
  private final Connection connection;
  private final String requestId;
  private final Client client;
  private final ReplyFormat format;
  private final Download download;
  private final Executor executor;
  private final MemoryPool.Lease bodyLease;
  private final MemoryPool.Lease workLease;

  /** Completes once there is a reply, or nobody to give one to. */
  private final CompletableFuture<Void> settled = new CompletableFuture<>();

  Call(PostServlet route, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    this.route = route;
    this.backend = route.backend;
    this.request = request;
    this.connection = Connection.of(request);
    this.format = route.formatOf(request);
    this.client = ApiKeys.clientOf(request);
    this.requestId = RequestLog.idOf(request);
    this.executor = RequestLog.marking(requestId, connection.executor());
    this.bodyLease = backend.memory.lease();
    this.workLease = backend.memory.lease();
    this.download = backend.downloads.start(request, response);
    download.ended().thenRun(this::settle);
  }

  private void settle() {
    settled.complete(null);
    bodyLease.close();
    workLease.close();
  }

  void begin() throws IOException {
    Body body;
    try {
      backend.requireWithinRate(client);
      body = Body.of(request, (int) backend.limits.maxBody().toBytes(), bodyLease);
    } catch (RefusalException refusal) {
      refuseUnread(refusal);
      return;
    }
    connection.inviteBody();
    read(body);
  }

  private void refuseUnread(RefusalException refusal) throws IOException {
    failed(refusal);
    if (connection.awaitsInvitation()) {
      stoppedReading();
    } else {
      read(null);
    }
  }

  /** Without a body to fill, it drops what comes. */
  private void read(@Nullable Body body) throws IOException {
    Upload upload = new Upload(request.getInputStream(), body, this);
    Duration timeout = backend.limits.uploadTimeout();
    Future<?> alarm =
        backend.timer.schedule(
            () -> executor.execute(() -> upload.expire(timeout)),
            timeout.toNanos(),
            TimeUnit.NANOSECONDS);
    download.ended().thenRun(() -> alarm.cancel(false));
    request.getInputStream().setReadListener(upload);
  }

  @Override
  public void stoppedReading() {
    download.noteBodyRead();
  }

  @Override
  public void arrived(Body body) {
    var unused =
        CompletableFuture.completedFuture(body)
            .thenCompose(whole -> route.answer(exchangeOf(whole)))
            .handle(
                (reply, failure) -> {
                  RequestLog.run(
                      requestId,
                      () ->
                          send(failure == null ? reply : backend.replyTo(failure, format, client)));
                  return reply;
                })
            .whenComplete((reply, fault) -> download.abortOn(fault));
  }

  private Exchange exchangeOf(Body body) {
    byte[] bytes = body.finish();
    Caller caller = new Caller(client, false, System.nanoTime(), settled, executor);
    return new Exchange(request, bytes, caller, format, bodyLease, workLease);
  }

  @Override
  public void failed(RefusalException refusal) {
    send(backend.replyTo(refusal, format, client));
  }

  /**
   * What a reply holds is counted by itself, so a slow reader keeps neither the body nor the IR.
   */
  private void send(Sendable reply) {
    settle();
    reply.sendTo(download);
  }
}
