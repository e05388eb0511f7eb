package dev.stride.service.work;

import static java.util.Objects.requireNonNull;

import dev.stride.core.driver.CompileMetrics;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassRun;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/**
 * The service's Prometheus metrics. Every label's value is one of our own names, never a user's.
 */
@Component
public final class CompileMeters {
  /** The {@code outcome} label. */
  public enum Outcome {
    OK,
    INVALID,
    TIMEOUT,
    REJECTED,
    CANCELLED,
    FAULT
  }

  /** 100 µs, 250 µs, 500 µs, 1 ms and so on, up to 50 s. */
  private static final Duration[] TIME_BUCKETS =
      Stream.iterate(Duration.ofNanos(100_000), decade -> decade.multipliedBy(10))
          .limit(6)
          .flatMap(
              decade ->
                  Stream.of(decade, decade.multipliedBy(5).dividedBy(2), decade.multipliedBy(5)))
          .toArray(Duration[]::new);

  /** 1 KiB, 4 KiB and so on, up to 64 MiB. */
  private static final double[] SIZE_BUCKETS =
      IntStream.rangeClosed(0, 8).mapToDouble(step -> 1024 << (2 * step)).toArray();

  private final MeterRegistry registry;
  private final CompileMeters unpublished;
  private final Timer compileTime;
  private final Timer queueTime;
  private final DistributionSummary inputSize;
  private final Map<String, Timer> passTimes = new HashMap<>();
  private final Counter miscompilations;
  private final Counters compilations;
  private final Counters rewrites;
  private final Counters declined;
  private final Map<Verdict, Counter> validations = new EnumMap<>(Verdict.class);

  /** Counters of one name with two labels. Finding one here is far quicker than in the registry. */
  private static final class Counters {
    private final Map<String, Map<String, Counter>> byLabels = new ConcurrentHashMap<>();
    private final BiFunction<String, String, Counter> register;

    Counters(BiFunction<String, String, Counter> register) {
      this.register = register;
    }

    void add(String first, String second, int amount) {
      byLabels
          .computeIfAbsent(first, key -> new ConcurrentHashMap<>())
          .computeIfAbsent(second, key -> register.apply(first, second))
          .increment(amount);
    }
  }

  @Autowired
  CompileMeters(MeterRegistry registry, PassRegistry passes, BuildProperties build) {
    this(
        registry,
        passes,
        build,
        new CompileMeters(
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT), passes, build, null));
  }

  private CompileMeters(
      MeterRegistry registry,
      PassRegistry passes,
      BuildProperties build,
      @Nullable CompileMeters unpublished) {
    this.unpublished = unpublished == null ? this : unpublished;
    this.registry = registry;
    compileTime = timer("stride.compile", "Time that a worker spent on a request", Tags.empty());
    queueTime = timer("stride.queue", "Time that a request waited for a worker", Tags.empty());
    for (PassDefinition pass : passes.all()) {
      passTimes.put(
          pass.name(),
          timer("stride.pass", "Time of one run of a pass", Tags.of("pass", pass.name())));
    }
    inputSize =
        DistributionSummary.builder("stride.input")
            .description("Size of the posted IR")
            .baseUnit("bytes")
            .serviceLevelObjectives(SIZE_BUCKETS)
            .register(registry);
    compilations =
        counters(
            "stride.compilations", "Requests to compile, by how they ended", "language", "outcome");
    // A series that appears with its first event would hide that event from rate().
    for (Outcome outcome : Outcome.values()) {
      Stream.of("llvm", "mlir", "unknown")
          .forEach(
              language -> compilations.add(language, outcome.name().toLowerCase(Locale.ROOT), 0));
    }
    miscompilations =
        Counter.builder("stride.miscompilations")
            .description("Results of our passes that validation caught")
            .register(registry);
    rewrites = counters("stride.rewrites", "Sums of the passes' counters", "pass", "counter");
    declined =
        counters("stride.declined", "Candidates that a pass left alone, by reason", "pass", "code");
    for (Verdict verdict : Verdict.values()) {
      validations.put(
          verdict,
          Counter.builder("stride.validations")
              .description("Comparisons by execution, by their verdict")
              .tag("verdict", verdict.spelling())
              .register(registry));
    }
    Gauge.builder("stride.build.info", () -> 1)
        .description("The running version")
        .tag("version", String.valueOf(build.getVersion()))
        .register(registry);
  }

  /** Returns the meters for a client's requests. Those of the warm-up are never published. */
  public CompileMeters of(Client client) {
    return client.isWarmUp() ? unpublished : this;
  }

  /** Returns true once a worker has ended a request. */
  public boolean hasRecorded() {
    return inputSize.count() > 0;
  }

  private Timer timer(String name, String description, Tags tags) {
    return Timer.builder(name)
        .description(description)
        .tags(tags)
        .serviceLevelObjectives(TIME_BUCKETS)
        .register(registry);
  }

  private Counters counters(
      String name, String description, String firstLabel, String secondLabel) {
    return new Counters(
        (first, second) ->
            Counter.builder(name)
                .description(description)
                .tags(firstLabel, first, secondLabel, second)
                .register(registry));
  }

  void watch(WorkerPool pool) {
    Gauge.builder("stride.workers.active", pool::active)
        .description("Workers that are compiling")
        .tag("pool", pool.name())
        .register(registry);
    Gauge.builder("stride.workers.max", pool::size)
        .description("Workers in the pool")
        .tag("pool", pool.name())
        .register(registry);
    Gauge.builder("stride.queue.size", pool::queued)
        .description("Requests that wait for a worker")
        .tag("pool", pool.name())
        .register(registry);
  }

  /** Counts a request. One that never reached the compiler has no language. */
  public void count(@Nullable Language language, Outcome outcome) {
    compilations.add(
        language == null ? "unknown" : language.spelling(),
        outcome.name().toLowerCase(Locale.ROOT),
        1);
  }

  /** Counts a request that was answered with the result of another. */
  void countAgain(CompileResult result) {
    count(result.language(), outcomeOf(result));
  }

  void record(CompileResult result, int inputBytes) {
    CompileMetrics metrics = result.metrics();
    count(result.language(), outcomeOf(result));
    inputSize.record(inputBytes);
    Validation validation = result.validation();
    if (validation != null) {
      requireNonNull(validations.get(validation.verdict())).increment();
      // A comparison that differs is a success: it has caught somebody else's compiler.
      miscompilations.increment(
          (result instanceof CompileResult.Failure && validation.verdict() == Verdict.DIFFERS)
              ? 1
              : 0);
    }
    queueTime.record(metrics.queueNanos(), TimeUnit.NANOSECONDS);
    compileTime.record(metrics.totalNanos() - metrics.queueNanos(), TimeUnit.NANOSECONDS);
    for (PassRun run : metrics.passes()) {
      requireNonNull(passTimes.get(run.name())).record(run.nanos(), TimeUnit.NANOSECONDS);
      run.counters().forEach((name, amount) -> rewrites.add(run.name(), name, amount));
      run.declined().forEach((code, amount) -> declined.add(run.name(), code, amount));
    }
  }

  private static Outcome outcomeOf(CompileResult result) {
    if (!(result instanceof CompileResult.Failure failure)) {
      return Outcome.OK;
    }
    return switch (failure.cause()) {
      case WRONG_REQUEST, INVALID_INPUT -> Outcome.INVALID;
      case TIMEOUT -> Outcome.TIMEOUT;
      case NO_ROOM -> Outcome.REJECTED;
      case FAULT -> Outcome.FAULT;
    };
  }
}
