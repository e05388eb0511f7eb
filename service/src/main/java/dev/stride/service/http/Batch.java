package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.service.gate.RequestLog;
import dev.stride.service.work.Caller;
import dev.stride.service.work.Client;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultCache;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * The members of one accepted batch. A few are under way at a time, and the next starts when the
 * client has taken the line of another. So a batch holds no thread, and stops if nobody reads it.
 */
final class Batch {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  /** How long a member waits for memory. Only a service that never has room reaches this. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Backend backend;
  private final Compilations compilations;
  private final Batches.Admission admission;
  private final byte[] body;
  private final List<BatchBody.Span> members;
  private final Client client;
  private final Executor executor;
  private final ResultCache.@Nullable Partition partition;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger written = new AtomicInteger();

  /** Completing one of these stops the work on a member. */
  private final Map<Integer, CompletableFuture<Void>> underWay = new ConcurrentHashMap<>();

  private volatile boolean hasEnded;

  Batch(
      Backend backend,
      Compilations compilations,
      Exchange exchange,
      List<BatchBody.Span> members,
      Batches batches) {
    this.backend = backend;
    this.compilations = compilations;
    this.body = exchange.body();
    this.members = members;
    this.client = exchange.caller().client();
    this.executor = RequestLog.marking(RequestLog.idOf(exchange.request()), batches.executor());
    this.partition = Compilations.partitionOf(exchange.request());
    this.admission = batches.admit(body, members.size());
  }

  /** Keeps so many members under way. */
  void start(Download download, int width) {
    download.ended().thenRun(this::end);
    download.open(
        response -> {
          response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
          // Tells nginx to pass each line on as it comes.
          response.setHeader("X-Accel-Buffering", "no");
        });
    if (members.isEmpty()) {
      download.close();
    }
    for (int count = 0; count < Math.min(width, members.size()); count++) {
      executor.execute(() -> startNext(download));
    }
  }

  private void end() {
    hasEnded = true;
    underWay.values().forEach(hangUp -> hangUp.complete(null));
    admission.close();
  }

  private void startNext(Download download) {
    int index = next.getAndIncrement();
    if (index < members.size()) {
      new Member(index, download).attempt();
    }
  }

  /** One member, which tries again until there is memory for it. */
  private final class Member {
    private final int index;
    private final Download download;
    private final long start = System.nanoTime();
    private long pauseMillis = FIRST_PAUSE_MILLIS;

    /** The batch itself has been counted as its first member. */
    private boolean countsTowardsRate;

    Member(int index, Download download) {
      this.index = index;
      this.download = download;
      this.countsTowardsRate = index > 0;
    }

    void attempt() {
      CompletableFuture<Void> hangUp = new CompletableFuture<>();
      underWay.put(index, hangUp);
      if (hasEnded) {
        return;
      }
      MemoryPool.Lease text = backend.memory.patientLease();
      MemoryPool.Lease work = backend.memory.patientLease();
      Caller own = new Caller(client, true, System.nanoTime(), hangUp, executor);
      var unused =
          CompletableFuture.completedFuture(text)
              .thenApply(this::decode)
              .thenCompose(
                  fields ->
                      compilations.compile(
                          fields, new Compilations.Arrival(own, ReplyFormat.JSON, partition), work))
              .handle(
                  (reply, failure) -> {
                    underWay.remove(index);
                    text.close();
                    work.close();
                    conclude(reply, failure);
                    return reply;
                  })
              .whenComplete((reply, fault) -> download.abortOn(fault));
    }

    private RequestFields decode(MemoryPool.Lease text) {
      if (countsTowardsRate) {
        countsTowardsRate = false;
        backend.requireWithinRate(client);
      }
      BatchBody.Span span = members.get(index);
      RequestFields fields = new RequestFields(backend.limits);
      RequestForms.decode(
          text,
          span.to() - span.from(),
          JsonForm.COPIES,
          () -> fields.setFromJson(Arrays.copyOfRange(body, span.from(), span.to())));
      return fields;
    }

    private void conclude(Reply reply, @Nullable Throwable failure) {
      if (failure == null) {
        write(reply);
      } else if (Backend.isLackOfRoom(failure) && System.nanoTime() - start < PATIENCE.toNanos()) {
        // Members that starved each other must not come back together.
        long pause = ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis);
        pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, 2 * pauseMillis);
        var unused =
            backend.timer.schedule(
                () -> executor.execute(this::attempt), pause, TimeUnit.MILLISECONDS);
      } else {
        write(backend.replyTo(failure, ReplyFormat.JSON, client));
      }
    }

    /** The reply's own object, with further fields in front. A problem has its status already. */
    private void write(Reply reply) {
      String retry = reply.headers().get(HttpHeaders.RETRY_AFTER);
      String fields =
          "\"index\":"
              + index
              + ","
              + (reply.status() == HttpStatus.OK.value() ? "\"status\":200," : "")
              + (retry == null ? "" : "\"retryAfter\":" + retry + ",");
      admission.noteAnswer();
      download
          .write(reply.content().asLine(fields.getBytes(UTF_8)))
          .thenRunAsync(() -> startNext(download), executor);
      if (written.incrementAndGet() == members.size()) {
        download.close();
      }
    }
  }
}
