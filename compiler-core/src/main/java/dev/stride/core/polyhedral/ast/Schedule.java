package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import java.util.List;
import java.util.stream.Stream;

/** An order of statement instances. A list of these runs one after the other. */
public sealed interface Schedule {
  /** Runs its body for each value of the next dimension, in rising order. */
  record Sweep(List<Schedule> body) implements Schedule {}

  /**
   * Runs some instances for each point of a set over the dimensions of the sweeps around.
   *
   * @param iterations the points that stand for an iteration of the original code. New loops may
   *     pass through those even where they have nothing to run.
   */
  record Instances(PresburgerSet domain, PresburgerSet iterations, List<Ast.Run> runs)
      implements Schedule {}

  /** Two orders of the same instances. The special one is right only under the condition. */
  record Choice(BasicSet condition, List<Schedule> special, List<Schedule> general)
      implements Schedule {}

  /** Together they hold each instance once. */
  default Stream<Instances> leaves() {
    if (this instanceof Instances instances) {
      return Stream.of(instances);
    }
    return (this instanceof Sweep sweep ? sweep.body : ((Choice) this).general)
        .stream().flatMap(Schedule::leaves);
  }
}
