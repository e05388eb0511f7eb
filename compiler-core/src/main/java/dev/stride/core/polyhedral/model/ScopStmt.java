package dev.stride.core.polyhedral.model;

import dev.stride.core.math.set.PresburgerSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A piece of code that is scheduled as a whole, and the counter values for which it runs.
 *
 * @param number its index among the statements of its SCoP, which are in source order
 * @param loops the loops around it, from the outermost; each gives it one counter
 * @param iterations a point for each iteration of each loop around it, whether the statement runs
 *     in that or not. The counters of deeper loops are 0 there.
 */
public record ScopStmt(
    int number,
    List<ScopLoop> loops,
    PresburgerSet domain,
    PresburgerSet iterations,
    List<MemoryAccess> accesses,
    Scalars scalars,
    Cost cost,
    Set<Property> properties) {
  /** What new code may do with a statement's instructions, beyond copying them. */
  public enum Property {
    /** They may run on vectors of its numbers, with lanes that no instance needs. */
    ELEMENTWISE,
    /** They may run on another thread. */
    THREAD_SAFE
  }

  /**
   * The scalars of a statement. It reads all at its start, and writes all at its end.
   *
   * @param reductions for each storage that the statement only accumulates into, the operator. Two
   *     updates with the same operator give the same result in either order.
   */
  public record Scalars(
      List<Scalar> reads, List<Scalar> writes, Map<Scalar, RecurKind> reductions) {
    public Stream<Scalar> all() {
      return Stream.concat(reads.stream(), writes.stream());
    }
  }

  /**
   * What the cost model needs to know of a statement's instructions.
   *
   * @param operations how many compute something, with slow ones counted several times
   * @param isStraight whether it has neither branches nor calls that stay calls
   */
  public record Cost(int operations, boolean isStraight, boolean hasFloats) {}

  public int depth() {
    return loops.size();
  }

  public ScopStmt with(List<MemoryAccess> otherAccesses, Scalars otherScalars) {
    return new ScopStmt(
        number, loops, domain, iterations, otherAccesses, otherScalars, cost, properties);
  }

  /** Hashes by the number alone, because the sets are large. */
  @Override
  public int hashCode() {
    return number;
  }
}
