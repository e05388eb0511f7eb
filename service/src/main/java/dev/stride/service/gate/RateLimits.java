package dev.stride.service.gate;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.stride.service.StrideProperties;
import dev.stride.service.work.Client;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A token bucket for each client, in this replica. */
@Component
public final class RateLimits {
  private static final int MOST_CLIENTS = 20_000;

  private final @Nullable LoadingCache<Client, Bucket> buckets;

  RateLimits(StrideProperties properties) {
    Integer rate = properties.access().requestsPerMinute();
    buckets =
        rate == null
            ? null
            : Caffeine.newBuilder()
                .maximumSize(MOST_CLIENTS)
                .build(
                    client ->
                        bucket(
                            rate, Objects.requireNonNullElse(properties.access().burst(), rate)));
  }

  private static Bucket bucket(int rate, int burst) {
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(burst).refillGreedy(rate, Duration.ofMinutes(1)))
        .build();
  }

  /** Counts one request and gives 0, or else gives the seconds until the client may send one. */
  public long take(Client client) {
    if (buckets == null) {
      return 0;
    }
    ConsumptionProbe probe = buckets.get(client).tryConsumeAndReturnRemaining(1);
    return probe.isConsumed()
        ? 0
        : TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill() - 1) + 1;
  }
}
