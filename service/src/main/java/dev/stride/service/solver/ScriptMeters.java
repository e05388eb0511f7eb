package dev.stride.service.solver;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Counts the scripts by how they ended. */
final class ScriptMeters {
  /** The {@code outcome} label. */
  enum Outcome {
    OK,
    TIMEOUT,
    EXHAUSTED,
    CRASHED,
    UNAVAILABLE
  }

  private final Map<Outcome, Counter> counters = new EnumMap<>(Outcome.class);

  ScriptMeters(MeterRegistry registry) {
    for (Outcome outcome : Outcome.values()) {
      counters.put(
          outcome,
          Counter.builder("stride.solver.scripts")
              .description("Scripts for the solver, by how they ended")
              .tag("outcome", outcome.name().toLowerCase(Locale.ROOT))
              .register(registry));
    }
  }

  void count(Outcome outcome) {
    requireNonNull(counters.get(outcome)).increment();
  }
}
