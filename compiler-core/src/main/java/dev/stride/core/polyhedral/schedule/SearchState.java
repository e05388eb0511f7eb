package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.TargetInfo;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The state of the search at one node of the tree: what is placed, and what is left to order.
 *
 * @param edges the edges that no enclosing loop carries
 * @param fixed the enclosing loops
 * @param strips the trip counts that the enclosing strips leave to some loops
 */
record SearchState(
    List<ScheduledStmt> stmts,
    List<DependenceEdge> edges,
    List<SchedulingProblem.PrivateScalar> privates,
    Set<ScopLoop> fixed,
    Map<ScopLoop, Integer> strips,
    TargetInfo target,
    WorkLimit steps) {

  SearchState among(List<ScheduledStmt> some) {
    if (some.size() == stmts.size()) {
      return this;
    }
    steps.spend(edges.size() + privates.size());
    Set<ScheduledStmt> chosen = new HashSet<>(some);
    return new SearchState(
        some,
        Lists.filter(edges, edge -> chosen.contains(edge.source) && chosen.contains(edge.target)),
        Lists.filter(privates, scalar -> chosen.containsAll(scalar.users())),
        fixed,
        strips,
        target,
        steps);
  }

  SearchState at(ScheduleTree nest) {
    return among(nest.stmts());
  }

  /** Returns the state inside a loop that is common to all the statements. */
  SearchState inside(ScopLoop loop) {
    steps.spend(1 + edges.size());
    Set<ScopLoop> more = new HashSet<>(fixed);
    more.add(loop);
    return new SearchState(
        stmts,
        edges.stream().flatMap(edge -> edge.within(loop).stream()).toList(),
        privates,
        more,
        strips,
        target,
        steps);
  }

  /** Returns the state inside a strip, which carries no edge, since both ends may lie in it. */
  SearchState inside(ScheduleTree.Strip strip) {
    Map<ScopLoop, Integer> more = new HashMap<>(strips);
    strip.plane().loops().forEach(loop -> more.put(loop, strip.size()));
    return new SearchState(stmts, edges, privates, fixed, more, target, steps);
  }

  /** Returns the loops of a statement that are still to be placed, from the outermost. */
  List<ScopLoop> openLoops(ScheduledStmt stmt) {
    return Lists.filter(stmt.loops, loop -> !fixed.contains(loop));
  }

  /** Returns the open loops that are common to all the statements. */
  List<ScopLoop> commonLoops() {
    return Lists.filter(
        openLoops(stmts.get(0)), loop -> Lists.all(stmts, each -> each.loops.contains(loop)));
  }

  /** Returns true if a common loop may be placed next. */
  boolean allows(ScopLoop loop) {
    return Lists.all(edges, edge -> edge.isNonNegative(loop))
        && !Lists.any(stmts, stmt -> passesAStridedLoop(loop, stmt));
  }

  private boolean passesAStridedLoop(ScopLoop loop, ScheduledStmt stmt) {
    return openLoops(stmt).stream().takeWhile(outer -> outer != loop).anyMatch(stmt::isStrided);
  }

  /** Returns the private scalars that no strip bounds, so that their users must stay together. */
  List<SchedulingProblem.PrivateScalar> unexpandable() {
    return Lists.filter(
        privates,
        scalar ->
            !Lists.all(scalar.loops(), loop -> fixed.contains(loop) || strips.containsKey(loop)));
  }

  int tripCount(ScheduledStmt stmt, ScopLoop loop) {
    return Math.min(stmt.tripCount(loop), strips.getOrDefault(loop, Integer.MAX_VALUE));
  }
}
