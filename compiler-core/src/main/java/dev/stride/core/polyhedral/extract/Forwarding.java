package dev.stride.core.polyhedral.extract;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the forwarding of operand trees asks of the model, in either language. */
public record Forwarding(Scop scop, Space space) {
  /** The most operations that are computed again for one value. */
  public static final int MAX_OPERATIONS = 6;

  public static Forwarding of(Scop scop, WorkLimit steps) {
    return new Forwarding(scop, new Space(scop.space().parameters(), scop.space().depth(), steps));
  }

  /** Returns true if a statement runs in a loop inside those of another. */
  public static boolean isInside(ScopStmt user, ScopStmt home) {
    return home.depth() < user.depth() && user.loops().containsAll(home.loops());
  }

  /**
   * Returns true if no other access writes the element in the same iteration of its statement's
   * loops.
   */
  public boolean isUnchanged(MemoryAccess element, ScopStmt home) {
    List<ScopStmt> statements = scop.statements();
    for (ScopStmt other : element.array().isWritten() ? statements : List.<ScopStmt>of()) {
      space.steps().spend(1 + other.accesses().size());
      for (MemoryAccess write :
          other.loops().containsAll(home.loops()) ? other.accesses() : List.<MemoryAccess>of()) {
        if (write.writes()
            && write.id() != element.id()
            && write.array().equals(element.array())
            && !space
                .where(other.domain(), Subscript.overlap(write.subscripts(), element.subscripts()))
                .disjuncts()
                .isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the statements, less the scalars and the statements that nothing needs any more. */
  public List<ScopStmt> withoutDeadScalars(List<ScopStmt> changed, Stream<Scalar> escapes) {
    CoalescedScalars scalars = scop.scalars();
    Set<Scalar> needed =
        Stream.concat(changed.stream().flatMap(each -> each.scalars().reads().stream()), escapes)
            .map(scalars::storageOf)
            .collect(Collectors.toSet());
    List<ScopStmt> kept = new ArrayList<>();
    for (ScopStmt each : changed) {
      List<Scalar> writes =
          Lists.filter(
              each.scalars().writes(), scalar -> needed.contains(scalars.storageOf(scalar)));
      if (!writes.isEmpty()
          || each.scalars().writes().isEmpty()
          || !each.cost().isStraight()
          || Lists.any(each.accesses(), MemoryAccess::writes)) {
        kept.add(
            each.with(
                each.accesses(),
                new ScopStmt.Scalars(each.scalars().reads(), writes, each.scalars().reductions())));
      }
    }
    return kept;
  }
}
