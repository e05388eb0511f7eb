package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A one-dimensional affine schedule for several statements, as in Pluto, which a strip cuts.
 *
 * @param rows for each statement, a row over its counters
 * @param loops the source loops that it follows
 */
record Hyperplane(Map<ScheduledStmt, Row> rows, List<ScopLoop> loops, boolean isSkewed) {
  static Hyperplane along(ScopLoop loop, List<ScheduledStmt> stmts) {
    return new Hyperplane(
        stmts.stream()
            .collect(Collectors.toMap(each -> each, each -> Row.variable(each.levelOf(loop)))),
        List.of(loop),
        false);
  }

  Row of(ScheduledStmt stmt) {
    return requireNonNull(rows.get(stmt));
  }

  boolean isShifted() {
    return rows.values().stream().anyMatch(row -> row.constant().signum() != 0);
  }

  /** Returns true if all accesses to one value of a private scalar lie on one hyperplane. */
  boolean keepsTogether(SchedulingProblem.PrivateScalar scalar) {
    Row row = of(scalar.users().get(0));
    return row.length() <= scalar.loops().size()
        && Lists.all(scalar.users(), user -> of(user).equals(row));
  }
}
