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
  record PrivateScalar(Scalar scalar, List<ScopLoop> loops, List<ScheduledStmt> users) {}

  final Scop scop;
  final WorkLimit steps;

  final List<ScheduledStmt> stmts = new ArrayList<>();
  final List<DependenceEdge> edges;
  final List<PrivateScalar> privates;

  SchedulingProblem(Scop scop, WorkLimit steps) {
    this.scop = scop;
    this.steps = steps;
    List<LoopRebasing.Rebased> models = LoopRebasing.of(scop);
    for (int index = 0; index < models.size(); index++) {
      stmts.add(new ScheduledStmt(scop, scop.statements().get(index), models.get(index)));
    }
    this.edges = findEdges(Lists.map(models, LoopRebasing.Rebased::statement));
    this.privates = findPrivates();
  }

  /**
   * Builds one edge for each convex part of each dependence, except those that a reduction may
   * reorder. Of edges with the same statements and pairs it keeps one, preferring a flow.
   */
  private List<DependenceEdge> findEdges(List<ScopStmt> statements) {
    DependenceInfo dependences = new DependenceInfo(scop.with(statements, scop.scalars()), steps);
    Map<Integer, ScheduledStmt> byNumber =
        stmts.stream().collect(Collectors.toMap(ScheduledStmt::number, each -> each));
    Map<List<Object>, DependenceEdge> distinct = new LinkedHashMap<>();
    for (ScopDependence dependence : dependences.all()) {
      ScheduledStmt source = requireNonNull(byNumber.get(dependence.source().number()));
      ScheduledStmt target = requireNonNull(byNumber.get(dependence.target().number()));
      for (BasicSet pairs :
          dependence.isReduction() ? List.<BasicSet>of() : dependence.pairs().disjuncts()) {
        distinct.merge(
            List.of(source, target, pairs),
            new DependenceEdge(source, target, dependence, pairs, dependences.space()),
            (first, second) -> first.isFlow() ? first : second);
      }
    }
    return List.copyOf(distinct.values());
  }

  private List<PrivateScalar> findPrivates() {
    CoalescedScalars scalars = scop.scalars();
    Map<Scalar, List<ScheduledStmt>> users = new LinkedHashMap<>();
    for (ScheduledStmt stmt : stmts) {
      stmt.statement
          .scalars()
          .all()
          .filter(scalar -> scalars.privateDepth(scalar) > 0)
          .map(scalars::storageOf)
          .distinct()
          .forEach(scalar -> users.computeIfAbsent(scalar, key -> new ArrayList<>()).add(stmt));
    }
    List<PrivateScalar> all = new ArrayList<>();
    users.forEach(
        (scalar, list) ->
            all.add(
                new PrivateScalar(
                    scalar, list.get(0).loops.subList(0, scalars.privateDepth(scalar)), list)));
    return all;
  }

  /** Returns the state of the search outside all loops. */
  SearchState top() {
    return new SearchState(stmts, edges, privates, Set.of(), Map.of(), steps);
  }
}
