package dev.stride.service;

import com.sun.management.OperatingSystemMXBean;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.annotation.Validated;

/** The settings under {@code stride}. A wrong or unknown one stops the service from starting. */
@Validated
@ConfigurationProperties(prefix = "stride", ignoreUnknownFields = false)
public record StrideProperties(
    @Valid @DefaultValue Limits limits,
    @Valid @DefaultValue Pools pools,
    @Valid @DefaultValue Memory memory,
    @Valid @DefaultValue Solver solver,
    @Valid @DefaultValue Access access,
    @Valid @DefaultValue Lifecycle lifecycle) {

  /** What one request may take. */
  public record Limits(
      @DefaultValue("64MB") DataSize maxBody,
      @DefaultValue("1GB") DataSize maxMemory,
      @DurationMin(millis = 1) @DefaultValue("10s") Duration defaultTimeout,
      @DurationMin(millis = 1) @DefaultValue("60s") Duration maxTimeout,
      @DurationMin(millis = 1) @DefaultValue("60s") Duration uploadTimeout,
      @DurationMin(millis = 1) @DefaultValue("60s") Duration downloadTimeout) {

    @AssertTrue(message = "max-body must be from 1 byte to 1GB")
    boolean isMaxBodyInRange() {
      return maxBody.toBytes() > 0 && maxBody.compareTo(DataSize.ofGigabytes(1)) <= 0;
    }

    @AssertTrue(message = "max-memory must be at least 1MB")
    boolean isMaxMemoryInRange() {
      return maxMemory.toMegabytes() >= 1;
    }

    @AssertTrue(message = "default-timeout must not exceed max-timeout, nor that one day")
    boolean isTimeoutInRange() {
      return defaultTimeout.compareTo(maxTimeout) <= 0
          && maxTimeout.compareTo(Duration.ofDays(1)) <= 0;
    }
  }

  /** The two pools of workers. A thread count that is not set is the number of processors. */
  public record Pools(
      @DefaultValue("256KB") DataSize bulkThreshold,
      @Positive @Nullable Integer interactiveThreads,
      @PositiveOrZero @DefaultValue("128") int interactiveQueue,
      @Positive @Nullable Integer bulkThreads,
      @PositiveOrZero @DefaultValue("32") int bulkQueue) {

    @AssertTrue(message = "bulk-threshold must not be negative")
    boolean isBulkThresholdInRange() {
      return !bulkThreshold.isNegative();
    }

    public int bulkWorkers() {
      return bulkThreads != null ? bulkThreads : Runtime.getRuntime().availableProcessors();
    }
  }

  /** How the heap is shared out. A size that is not set is a part of the largest heap. */
  public record Memory(@Nullable DataSize inFlight, @Nullable DataSize cache) {
    public long inFlightBytes() {
      return inFlight != null ? inFlight.toBytes() : Runtime.getRuntime().maxMemory() / 10 * 6;
    }

    public long cacheBytes() {
      return cache != null
          ? cache.toBytes()
          : Math.min(Runtime.getRuntime().maxMemory() / 10, 1L << 30);
    }

    @AssertTrue(
        message =
            "in-flight must be at least 4MB, cache must not be negative, and both must fit the heap")
    boolean isWithinHeap() {
      return inFlightBytes() >= 4 << 20
          && cacheBytes() >= 0
          && inFlightBytes() + cacheBytes() < Runtime.getRuntime().maxMemory();
    }
  }

  /**
   * The processes that run Z3. Their memory is outside the heap.
   *
   * @param processes how many may run at once; by default as many as fit beside the heap
   * @param maxMemory what Z3 may allocate in each
   */
  public record Solver(
      @PositiveOrZero @Nullable Integer processes, @DefaultValue("256MB") DataSize maxMemory) {
    /** What the service's JVM takes besides its heap. */
    private static final long SERVICE_OVERHEAD = 512 << 20;

    /** What a solver process takes besides Z3's allocations. */
    private static final long PROCESS_OVERHEAD = 128 << 20;

    @AssertTrue(message = "max-memory must be from 64MB to 1TB")
    boolean isMaxMemoryInRange() {
      return maxMemory.toMegabytes() >= 64 && maxMemory.compareTo(DataSize.ofTerabytes(1)) <= 0;
    }

    /** Returns the size of the pool. A worker uses one process at a time. */
    public int processesFor(int workers) {
      return (int) Math.min(workers, processes != null ? processes : Math.max(1, fitting()));
    }

    private long fitting() {
      long total =
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
      long spare = total - Runtime.getRuntime().maxMemory() - SERVICE_OVERHEAD;
      return spare / (maxMemory.toBytes() + PROCESS_OVERHEAD);
    }
  }

  /**
   * Who may post, and how often.
   *
   * @param keys by the name of the client; with none, anybody may post
   * @param burst how many requests a client may send at once; by default those of a minute
   */
  public record Access(
      @DefaultValue Map<String, String> keys,
      @Positive @Max(1_000_000_000) @Nullable Integer requestsPerMinute,
      @Positive @Nullable Integer burst,
      @DefaultValue List<String> corsOrigins) {
    @AssertTrue(
        message = "each key must be visible ASCII, not empty, and different from the others")
    boolean isEachKeyUsable() {
      return keys.values().stream().filter(key -> key.matches("[!-~]+")).distinct().count()
          == keys.size();
    }

    @AssertTrue(message = "burst needs requests-per-minute")
    boolean isBurstOfARate() {
      return burst == null || requestsPerMinute != null;
    }

    /** Without the keys, since a report of wrong settings prints this. */
    @Override
    public String toString() {
      return "the access of " + keys.keySet();
    }
  }

  /**
   * Starting and stopping.
   *
   * @param drainDelay how long requests are still taken once readiness has dropped
   * @param drainTimeout how long those that were taken may then go on
   */
  public record Lifecycle(
      @DurationMin @DefaultValue("10s") Duration warmUp,
      @DurationMin @DefaultValue("0s") Duration drainDelay,
      @DurationMin @DefaultValue("70s") Duration drainTimeout) {}
}
