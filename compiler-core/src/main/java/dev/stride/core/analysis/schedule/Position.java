package dev.stride.core.analysis.schedule;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.set.WorkLimit;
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
record Position(
    List<Member> members,
    List<Link> links,
    List<Problem.Private> privates,
    Set<Loop> fixed,
    Map<Loop, Integer> strips,
    WorkLimit steps) {

  Position among(List<Member> some) {
    if (some.size() == members.size()) {
      return this;
    }
    steps.spend(links.size() + privates.size());
    Set<Member> chosen = new HashSet<>(some);
    return new Position(
        some,
        links.stream()
            .filter(link -> chosen.contains(link.source) && chosen.contains(link.target))
            .toList(),
        privates.stream().filter(slot -> chosen.containsAll(slot.users())).toList(),
        fixed,
        strips,
        steps);
  }

  Position at(Nest nest) {
    return among(nest.members());
  }

  /** Of a loop around all its members. */
  Position inside(Loop loop) {
    steps.spend(1 + links.size());
    Set<Loop> more = new HashSet<>(fixed);
    more.add(loop);
    return new Position(
        members,
        links.stream().flatMap(link -> link.within(loop).stream()).toList(),
        privates,
        more,
        strips,
        steps);
  }

  /** A strip satisfies no link, since both ends may lie in it. */
  Position inside(Nest.Strip strip) {
    Map<Loop, Integer> more = new HashMap<>(strips);
    strip.axis().loops().forEach(loop -> more.put(loop, strip.size()));
    return new Position(members, links, privates, fixed, more, steps);
  }

  /** The loops of a member that are still to be placed, from the outermost. */
  List<Loop> openLoops(Member member) {
    return member.loops.stream().filter(loop -> !fixed.contains(loop)).toList();
  }

  /** The open loops around all members. */
  List<Loop> commonLoops() {
    return openLoops(members.get(0)).stream()
        .filter(loop -> members.stream().allMatch(each -> each.loops.contains(loop)))
        .toList();
  }

  /** Whether a common loop may come next. */
  boolean allows(Loop loop) {
    return links.stream().allMatch(link -> link.goesForward(loop))
        && members.stream().noneMatch(member -> passesAStridedLoop(loop, member));
  }

  private boolean passesAStridedLoop(Loop loop, Member member) {
    return openLoops(member).stream().takeWhile(outer -> outer != loop).anyMatch(member::isStrided);
  }

  /** The slots whose users must stay together, or they would need an unbounded number of cells. */
  List<Problem.Private> ties() {
    return privates.stream()
        .filter(
            slot ->
                !slot.loops().stream()
                    .allMatch(loop -> fixed.contains(loop) || strips.containsKey(loop)))
        .toList();
  }

  int extent(Member member, Loop loop) {
    return Math.min(member.extent(loop), strips.getOrDefault(loop, Integer.MAX_VALUE));
  }
}
