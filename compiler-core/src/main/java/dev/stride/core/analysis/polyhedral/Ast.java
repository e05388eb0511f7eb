package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Constraint;
import dev.stride.core.math.Polynomial;
import java.util.List;

/**
 * Loops and conditions that run the instances of a schedule. A loop's counter is that of its depth.
 */
public sealed interface Ast {
  /** It counts up by 1, and both bounds are included. They fit in 64 bits, with room to spare. */
  record For(int depth, Polynomial first, Polynomial last, boolean mayBeEmpty, List<Ast> body)
      implements Ast {}

  /** It has no else. */
  record If(Constraint condition, List<Ast> body) implements Ast {}

  /** One instance of a statement. */
  record Run(Statement statement, List<Polynomial> counters) implements Ast {}
}
