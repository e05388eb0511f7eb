package dev.stride.service;

import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Duration;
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
    @Valid @DefaultValue Limits limits, @Valid @DefaultValue Pools pools) {

  /** What one request may take. */
  public record Limits(
      @DefaultValue("64MB") DataSize maxBody,
      @DefaultValue("1GB") DataSize maxMemory,
      @DurationMin(millis = 1) @DefaultValue("10s") Duration defaultTimeout,
      @DurationMin(millis = 1) @DefaultValue("60s") Duration maxTimeout) {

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
  }
}
