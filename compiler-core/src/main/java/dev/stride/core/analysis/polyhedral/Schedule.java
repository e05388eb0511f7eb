package dev.stride.core.analysis.polyhedral;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.UnionSet;
import java.util.List;
import java.util.stream.Stream;

/** An order of statement instances. A list of these runs one after the other. */
public sealed interface Schedule {
  /** Runs its body for each value of the next dimension, in rising order. */
  record Sweep(List<Schedule> body) implements Schedule {}

  /**
   * Instances of a statement, one for each point of a set over the dimensions of the sweeps around.
   *
   * @param counters the statement's own, in terms of those dimensions
   */
  record Instances(Statement statement, UnionSet domain, List<Polynomial> counters)
      implements Schedule {}

  default Stream<Instances> leaves() {
    return this instanceof Sweep sweep
        ? sweep.body.stream().flatMap(Schedule::leaves)
        : Stream.of((Instances) this);
  }
}
