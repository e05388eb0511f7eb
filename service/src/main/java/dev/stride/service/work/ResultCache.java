package dev.stride.service.work;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.support.ErrorCode;
import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineCacheMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Results by a digest of their request. Equal requests that come together share one compilation. A
 * hit shows that a module was posted before, so no result is shared between clients.
 */
@Component
public final class ResultCache {
  /** {@code cached} is false for the request that did the work. */
  public record Found(CompileResult result, boolean cached) {}

  /**
   * The requests that may share results.
   *
   * @param sender tells apart those who share a client's address, as behind a proxy. Anybody can
   *     make it up, so it only ever divides the results of one client.
   */
  public record Partition(Client client, List<List<String>> sender) {}

  /** A result that an earlier request is waiting for. It is cancelled unless the result lasts. */
  private static final class Pending extends CompletableFuture<CompileResult> {
    private final boolean isInBatch;
    private volatile BooleanSupplier hasStarted = () -> false;
    private volatile BooleanSupplier isRepeatable = () -> false;

    Pending(boolean isInBatch) {
      this.isInBatch = isInBatch;
    }
  }

  private final AsyncCache<String, CompileResult> results;
  private final CompileMeters meters;
  private final ScheduledExecutorService timer;

  @Autowired
  ResultCache(
      StrideProperties properties,
      CompileMeters meters,
      MeterRegistry registry,
      ScheduledExecutorService timer) {
    this(properties.memory().cacheBytes(), meters, registry, timer);
  }

  private ResultCache(
      long bytes, CompileMeters meters, MeterRegistry registry, ScheduledExecutorService timer) {
    this.timer = timer;
    this.meters = meters;
    this.results =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .weigher(
                (String key, CompileResult result) ->
                    (int) Math.min(Integer.MAX_VALUE, ResultSize.of(result)))
            // Evicting at once keeps the bound tight when all processors are busy.
            .executor(Runnable::run)
            .recordStats()
            .buildAsync();
    CaffeineCacheMetrics.monitor(registry, results, "results");
    var eviction = results.synchronous().policy().eviction().orElseThrow();
    Gauge.builder("stride.cache", () -> eviction.weightedSize().orElseThrow())
        .description("Heap that cached results take up")
        .baseUnit("bytes")
        .register(registry);
  }

  /** Returns a cache for the warm-up, which keeps nothing and shows in no metric. */
  public ResultCache forWarmUp() {
    return new ResultCache(0, meters.of(Client.WARM_UP), new SimpleMeterRegistry(), timer);
  }

  /** {@code settings} must tell apart all requests for this text whose results may differ. */
  public static String keyOf(Partition partition, String settings, byte[] text) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      // JSON shows where each part ends, so no two requests give the same bytes.
      digest.update(JsonMapper.shared().writeValueAsBytes(List.of(partition, settings)));
      return HexFormat.of().formatHex(digest.digest(text));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /**
   * Gives the result of an equal request, or else starts the work. Besides failing as {@link Work}
   * does, it fails with a {@link TimeoutException} if an equal request runs past this one's
   * deadline.
   */
  public CompletableFuture<Found> get(String key, Ticket ticket, Supplier<Work> compile) {
    Pending own = new Pending(ticket.caller().isInBatch());
    CompletableFuture<CompileResult> shared = results.get(key, (absent, executor) -> own);
    if (shared == own) {
      return lead(key, own, compile);
    } else if (shared.isDone() && !shared.isCompletedExceptionally()) {
      return CompletableFuture.completedFuture(again(shared.join()));
    }
    Pending leader = (Pending) shared;
    if (leader.isInBatch && !own.isInBatch && !leader.hasStarted.getAsBoolean()) {
      // A single request must not wait behind a batch.
      return compile.get().result().thenApply(result -> new Found(result, false));
    }
    // The other request may have had less time than this one, or have been given up.
    return follow(leader, ticket)
        .thenComposeAsync(
            result ->
                result
                    .map(this::again)
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() -> get(key, ticket, compile)),
            ticket.caller().executor());
  }

  private Found again(CompileResult result) {
    meters.countAgain(result);
    return new Found(result, true);
  }

  /** Gives nothing if the leader's result does not last. */
  private CompletableFuture<Optional<CompileResult>> follow(Pending leader, Ticket ticket) {
    CompletableFuture<Optional<CompileResult>> followed =
        leader.handle((result, failure) -> Optional.ofNullable(result));
    ticket.caller().hangUp().thenRun(() -> followed.cancel(false));
    if (!ticket.caller().isInBatch()) {
      Runnable expire =
          () ->
              followed.completeExceptionally(
                  leader.hasStarted.getAsBoolean()
                      ? new TimeoutException()
                      : new RejectedExecutionException());
      Future<?> alarm =
          timer.schedule(expire, ticket.deadlineNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
      var unused = followed.whenComplete((result, failure) -> alarm.cancel(false));
    }
    return followed;
  }

  private CompletableFuture<Found> lead(String key, Pending own, Supplier<Work> compile) {
    return CompletableFuture.completedFuture(compile)
        .thenApply(Supplier::get)
        .thenCompose(
            work -> {
              own.hasStarted = work.hasStarted();
              own.isRepeatable = work.isRepeatable();
              return work.result();
            })
        .whenComplete((result, failure) -> settle(key, own, result))
        .thenApply(result -> new Found(result, false));
  }

  private void settle(String key, Pending own, @Nullable CompileResult result) {
    // The entry must not keep the job, which holds the input.
    own.hasStarted = () -> true;
    if (result != null
        && own.isRepeatable.getAsBoolean()
        && isLasting(result)
        && !(own.isInBatch && isTooLarge(result))) {
      own.complete(result);
    } else {
      results.asMap().remove(key, own);
      own.cancel(false);
    }
  }

  /** A member of a batch may take less memory than a single request, which might succeed. */
  private static boolean isTooLarge(CompileResult result) {
    return result instanceof CompileResult.Failure
        && result.diagnostics().get(0).code().equals(ErrorCode.TOO_LARGE.spelling());
  }

  private static boolean isLasting(CompileResult result) {
    return !(result instanceof CompileResult.Failure failure)
        || failure.cause() == CompileResult.Cause.INVALID_INPUT
        || failure.cause() == CompileResult.Cause.WRONG_REQUEST;
  }
}
