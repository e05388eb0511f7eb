package dev.stride.service.work;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineCacheMetrics;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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

  private final AsyncCache<String, CompileResult> results;
  private final CompileMeters meters;

  ResultCache(StrideProperties properties, CompileMeters meters, MeterRegistry registry) {
    this.meters = meters;
    this.results =
        Caffeine.newBuilder()
            .maximumWeight(properties.memory().cacheBytes())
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

  /** Null if the deadline passed while an equal request was being compiled. */
  public @Nullable Found get(String key, long deadlineNanos, Supplier<CompileResult> compile) {
    while (true) {
      CompletableFuture<CompileResult> own = new CompletableFuture<>();
      CompletableFuture<CompileResult> shared = results.get(key, (absent, executor) -> own);
      if (shared == own) {
        return new Found(lead(key, own, compile), false);
      }
      try {
        CompileResult result = shared.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        meters.countAgain(result);
        return new Found(result, true);
      } catch (CancellationException | ExecutionException notLasting) {
        // The other request may have had less time than this one, which now tries for itself.
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        throw new RejectedExecutionException(stopping);
      } catch (TimeoutException late) {
        meters.count(null, CompileMeters.Outcome.TIMEOUT);
        return null;
      }
    }
  }

  private CompileResult lead(
      String key, CompletableFuture<CompileResult> own, Supplier<CompileResult> compile) {
    try {
      CompileResult result = compile.get();
      if (isLasting(result)) {
        own.complete(result);
      }
      return result;
    } finally {
      if (!own.isDone()) {
        results.asMap().remove(key, own);
        own.cancel(false);
      }
    }
  }

  private static boolean isLasting(CompileResult result) {
    return !(result instanceof CompileResult.Failure failure)
        || failure.cause() == CompileResult.Cause.INVALID_INPUT
        || failure.cause() == CompileResult.Cause.WRONG_REQUEST;
  }
}
