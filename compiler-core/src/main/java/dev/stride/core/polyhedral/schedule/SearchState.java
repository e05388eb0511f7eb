package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A place in a tree of loops, and what is still to be decided there.
 *
 * @param links those that the loops around do not satisfy
 * @param fixed the loops around
 * @param strips how many iterations the strips around leave to some loops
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

  /** Of a loop around all its members. */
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

  /** A strip satisfies no link, since both ends may lie in it. */
  SearchState inside(ScheduleTree.Strip strip) {
    Map<ScopLoop, Integer> more = new HashMap<>(strips);
    strip.axis().loops().forEach(loop -> more.put(loop, strip.size()));
    return new SearchState(members, links, privates, fixed, more, steps);
  }

  /** The loops of a member that are still to be placed, from the outermost. */
  List<ScopLoop> openLoops(ScheduledStmt member) {
    return member.loops.stream().filter(loop -> !fixed.contains(loop)).toList();
  }

  /** The open loops around all members. */
  List<ScopLoop> commonLoops() {
    return openLoops(members.get(0)).stream()
        .filter(loop -> members.stream().allMatch(each -> each.loops.contains(loop)))
        .toList();
  }

  /** Whether a common loop may come next. */
  boolean allows(ScopLoop loop) {
    return links.stream().allMatch(link -> link.goesForward(loop))
        && members.stream().noneMatch(member -> passesAStridedLoop(loop, member));
  }

  private boolean passesAStridedLoop(ScopLoop loop, ScheduledStmt member) {
    return openLoops(member).stream().takeWhile(outer -> outer != loop).anyMatch(member::isStrided);
  }

  /** The slots whose users must stay together, or they would need an unbounded number of cells. */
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
