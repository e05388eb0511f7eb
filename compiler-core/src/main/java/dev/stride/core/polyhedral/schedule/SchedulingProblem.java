package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.DependenceInfo;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The statements of a SCoP with their dependence graph and their private scalars. */
final class SchedulingProblem {
  /**
   * A scalar that starts afresh in each iteration of some loops. It has no edges between those
   * iterations, so an order that interleaves them must expand it.
   */
  record Private(Scalar slot, List<ScopLoop> loops, List<ScheduledStmt> users) {}

  final Scop scop;
  final WorkLimit steps;

  final List<ScheduledStmt> members = new ArrayList<>();
  final List<DependenceEdge> links;
  final List<Private> privates;

  SchedulingProblem(Scop scop, WorkLimit steps) {
    this.scop = scop;
    this.steps = steps;
    List<LoopRebasing.Rebased> models = LoopRebasing.of(scop);
    for (int index = 0; index < models.size(); index++) {
      members.add(new ScheduledStmt(scop, scop.statements().get(index), models.get(index)));
    }
    this.links = findLinks(Lists.map(models, LoopRebasing.Rebased::statement));
    this.privates = findPrivates();
  }

  /**
   * Builds one edge for each convex part of each dependence, except those that a reduction may
   * reorder. Of edges with the same statements and pairs it keeps one, preferring a flow.
   */
  private List<DependenceEdge> findLinks(List<ScopStmt> statements) {
    DependenceInfo conflicts = new DependenceInfo(scop.with(statements, scop.scalars()), steps);
    Map<Integer, ScheduledStmt> byNumber =
        members.stream().collect(Collectors.toMap(ScheduledStmt::number, each -> each));
    Map<List<Object>, DependenceEdge> distinct = new LinkedHashMap<>();
    for (ScopDependence conflict : conflicts.all()) {
      ScheduledStmt source = requireNonNull(byNumber.get(conflict.source().number()));
      ScheduledStmt target = requireNonNull(byNumber.get(conflict.target().number()));
      for (BasicSet pairs :
          conflict.isReduction() ? List.<BasicSet>of() : conflict.pairs().parts()) {
        distinct.merge(
            List.of(source, target, pairs),
            new DependenceEdge(source, target, conflict, pairs, conflicts.space()),
            (first, second) -> first.isFlow() ? first : second);
      }
    }
    return List.copyOf(distinct.values());
  }

  private List<Private> findPrivates() {
    CoalescedScalars slots = scop.scalars();
    Map<Scalar, List<ScheduledStmt>> users = new LinkedHashMap<>();
    for (ScheduledStmt member : members) {
      member
          .statement
          .scalars()
          .all()
          .filter(slot -> slots.privateDepth(slot) > 0)
          .map(slots::storageOf)
          .distinct()
          .forEach(slot -> users.computeIfAbsent(slot, key -> new ArrayList<>()).add(member));
    }
    List<Private> all = new ArrayList<>();
    users.forEach(
        (slot, list) ->
            all.add(
                new Private(slot, list.get(0).loops.subList(0, slots.privateDepth(slot)), list)));
    return all;
  }

  /** Returns the state of the search outside all loops. */
  SearchState top() {
    return new SearchState(members, links, privates, Set.of(), Map.of(), steps);
  }
}
