package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.service.gate.ApiKeys;
import dev.stride.service.gate.RequestLog;
import dev.stride.service.work.Client;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultCache;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** The members of one batch. Several threads take them in order, and write a line as each ends. */
final class Batch {
  private final Backend backend;
  private final Compilations compilations;
  private final byte[] body;
  private final List<BatchBody.Span> members;
  private final Client client;
  private final String requestId;
  private final ResultCache.@Nullable Partition partition;
  private final AtomicInteger next = new AtomicInteger();

  Batch(
      Backend backend, Compilations compilations, Exchange exchange, List<BatchBody.Span> members) {
    this.backend = backend;
    this.compilations = compilations;
    this.body = exchange.body();
    this.members = members;
    this.client = ApiKeys.clientOf(exchange.request());
    this.requestId = RequestLog.idOf(exchange.request());
    this.partition = Compilations.partitionOf(exchange.request());
  }

  int size() {
    return members.size();
  }

  /** Returns when no member is left, or the client has gone. */
  @SuppressWarnings("try") // The mark is only there to be closed.
  void work(OutputStream out) {
    try (var mark = RequestLog.marking(requestId)) {
      for (int index = next.getAndIncrement(); index < size(); index = next.getAndIncrement()) {
        try (MemoryPool.Lease text = backend.memory.lease();
            MemoryPool.Lease work = backend.memory.lease()) {
          write(index, answer(index, text, work), out);
        }
      }
    } catch (IOException gone) {
      next.set(size());
    }
  }

  private Reply answer(int index, MemoryPool.Lease text, MemoryPool.Lease work) {
    try {
      // The batch itself has been counted as its first member.
      if (index > 0) {
        backend.requireWithinRate(client);
      }
      BatchBody.Span span = members.get(index);
      RequestFields fields = new RequestFields(backend.limits);
      RequestForms.decode(
          text,
          span.to() - span.from(),
          JsonForm.COPIES,
          () -> fields.setFromJson(Arrays.copyOfRange(body, span.from(), span.to())));
      return compilations.compile(
          fields,
          new Compilations.Arrival(System.nanoTime(), ReplyFormat.JSON, partition, true),
          work);
    } catch (RuntimeException | OutOfMemoryError failure) {
      return backend.replyTo(failure, ReplyFormat.JSON);
    }
  }

  /** The reply's own object, with further fields in front. A problem has its status already. */
  private synchronized void write(int index, Reply reply, OutputStream out) throws IOException {
    String retry = reply.headers().get(HttpHeaders.RETRY_AFTER);
    String opening =
        "{\"index\":"
            + index
            + ","
            + (reply.status() == HttpStatus.OK.value() ? "\"status\":200," : "")
            + (retry == null ? "" : "\"retryAfter\":" + retry + ",");
    out.write(opening.getBytes(UTF_8));
    out.write(reply.body().array(), 1, reply.body().limit() - 1);
    out.write('\n');
    out.flush();
  }
}
