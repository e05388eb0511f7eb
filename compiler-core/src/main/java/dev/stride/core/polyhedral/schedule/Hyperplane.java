package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A direction through the instances of several statements, along which they are cut into strips.
 *
 * @param forms for each member, a row over its levels
 * @param loops those that it follows
 */
record Hyperplane(Map<ScheduledStmt, Row> forms, List<ScopLoop> loops, boolean isSkewed) {
  static Hyperplane along(ScopLoop loop, List<ScheduledStmt> members) {
    return new Hyperplane(
        members.stream()
            .collect(Collectors.toMap(each -> each, each -> Row.variable(each.levelOf(loop)))),
        List.of(loop),
        false);
  }

  Row of(ScheduledStmt member) {
    return requireNonNull(forms.get(member));
  }

  /** Whether all accesses to one cell of a slot lie at one point of it. */
  boolean keepsTogether(SchedulingProblem.Private slot) {
    Row form = of(slot.users().get(0));
    return form.length() <= slot.loops().size()
        && slot.users().stream().allMatch(user -> of(user).equals(form));
  }
}
