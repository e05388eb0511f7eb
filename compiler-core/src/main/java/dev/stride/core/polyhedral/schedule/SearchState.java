package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The state of the search at one node of the tree: what is placed, and what is left to order.
 *
 * @param links the edges that no enclosing loop carries
 * @param fixed the enclosing loops
 * @param strips the trip counts that the enclosing strips leave to some loops
 */
record SearchState(
    List<ScheduledStmt> members,
    List<DependenceEdge> links,
    List<SchedulingProblem.Private> privates,
    Set<ScopLoop> fixed,
    Map<ScopLoop, Integer> strips,
    WorkLimit steps) {

  SearchState among(List<ScheduledStmt> some) {
    if (some.size() == members.size()) {
      return this;
    }
    steps.spend(links.size() + privates.size());
    Set<ScheduledStmt> chosen = new HashSet<>(some);
    return new SearchState(
        some,
        links.stream()
            .filter(link -> chosen.contains(link.source) && chosen.contains(link.target))
            .toList(),
        privates.stream().filter(slot -> chosen.containsAll(slot.users())).toList(),
        fixed,
        strips,
        steps);
  }

  SearchState at(ScheduleTree nest) {
    return among(nest.members());
  }

  /** Returns the state inside a loop that is common to all the statements. */
  SearchState inside(ScopLoop loop) {
    steps.spend(1 + links.size());
    Set<ScopLoop> more = new HashSet<>(fixed);
    more.add(loop);
    return new SearchState(
        members,
        links.stream().flatMap(link -> link.within(loop).stream()).toList(),
        privates,
        more,
        strips,
        steps);
  }

  /** Returns the state inside a strip, which carries no edge, since both ends may lie in it. */
  SearchState inside(ScheduleTree.Strip strip) {
    Map<ScopLoop, Integer> more = new HashMap<>(strips);
    strip.axis().loops().forEach(loop -> more.put(loop, strip.size()));
    return new SearchState(members, links, privates, fixed, more, steps);
  }

  /** Returns the loops of a statement that are still to be placed, from the outermost. */
  List<ScopLoop> openLoops(ScheduledStmt member) {
    return member.loops.stream().filter(loop -> !fixed.contains(loop)).toList();
  }

  /** Returns the open loops that are common to all the statements. */
  List<ScopLoop> commonLoops() {
    return openLoops(members.get(0)).stream()
        .filter(loop -> members.stream().allMatch(each -> each.loops.contains(loop)))
        .toList();
  }

  /** Returns true if a common loop may be placed next. */
  boolean allows(ScopLoop loop) {
    return links.stream().allMatch(link -> link.goesForward(loop))
        && members.stream().noneMatch(member -> passesAStridedLoop(loop, member));
  }

  private boolean passesAStridedLoop(ScopLoop loop, ScheduledStmt member) {
    return openLoops(member).stream().takeWhile(outer -> outer != loop).anyMatch(member::isStrided);
  }

  /** Returns the private scalars that no strip bounds, so that their users must stay together. */
  List<SchedulingProblem.Private> ties() {
    return privates.stream()
        .filter(
            slot ->
                !slot.loops().stream()
                    .allMatch(loop -> fixed.contains(loop) || strips.containsKey(loop)))
        .toList();
  }

  int extent(ScheduledStmt member, ScopLoop loop) {
    return Math.min(member.extent(loop), strips.getOrDefault(loop, Integer.MAX_VALUE));
  }
}
