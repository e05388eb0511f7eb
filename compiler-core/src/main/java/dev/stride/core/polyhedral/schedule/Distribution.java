package dev.stride.core.polyhedral.schedule;

import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Partitions statements into groups that may run one after the other, for loop distribution. */
final class Distribution {
  private Distribution() {}

  /** Groups the statements as the source does, by their next loop. */
  static List<List<ScheduledStmt>> bySource(SearchState state) {
    return joined(
        Lists.map(state.stmts(), List::of),
        (first, second) -> Lists.any(state.openLoops(first.get(0)), second.get(0).loops::contains));
  }

  /** Joins each group with the one before it if the two pass a test. */
  static List<List<ScheduledStmt>> joined(
      List<List<ScheduledStmt>> groups,
      BiPredicate<List<ScheduledStmt>, List<ScheduledStmt>> belongTogether) {
    List<List<ScheduledStmt>> joined = new ArrayList<>();
    for (List<ScheduledStmt> group : groups) {
      if (joined.isEmpty() || !belongTogether.test(joined.get(joined.size() - 1), group)) {
        joined.add(new ArrayList<>());
      }
      joined.get(joined.size() - 1).addAll(group);
    }
    joined.forEach(group -> group.sort(Comparator.comparingInt(ScheduledStmt::number)));
    return joined;
  }

  /** Returns the strongly connected components of the dependence graph, near to source order. */
  static List<List<ScheduledStmt>> finest(SearchState state) {
    List<ScheduledStmt> stmts = state.stmts();
    List<BitSet> ancestors = ancestors(state);
    List<List<ScheduledStmt>> groups = new ArrayList<>();
    BitSet left = new BitSet();
    left.set(0, stmts.size());
    while (!left.isEmpty()) {
      int next =
          left.stream()
              .filter(
                  index ->
                      ancestors.get(index).stream()
                          .allMatch(other -> ancestors.get(other).get(index)))
              .findFirst()
              .orElseThrow();
      BitSet group = (BitSet) ancestors.get(next).clone();
      groups.add(group.stream().mapToObj(stmts::get).toList());
      left.andNot(group);
      ancestors.forEach(each -> each.andNot(group));
    }
    return groups;
  }

  /** Returns for each statement itself and all that it transitively depends on. */
  private static List<BitSet> ancestors(SearchState state) {
    List<ScheduledStmt> stmts = state.stmts();
    state.steps().spend(stmts.size() * (stmts.size() + state.edges().size() / Long.SIZE));
    List<BitSet> ancestors = Stream.generate(BitSet::new).limit(stmts.size()).toList();
    BiConsumer<ScheduledStmt, ScheduledStmt> order =
        (source, target) -> ancestors.get(stmts.indexOf(target)).set(stmts.indexOf(source));
    stmts.forEach(stmt -> order.accept(stmt, stmt));
    state.edges().forEach(edge -> order.accept(edge.source, edge.target));
    for (SchedulingProblem.PrivateScalar tied : state.unexpandable()) {
      for (ScheduledStmt user : tied.users()) {
        order.accept(user, tied.users().get(0));
        order.accept(tied.users().get(0), user);
      }
    }
    for (int via = 0; via < stmts.size(); via++) {
      for (BitSet each : ancestors) {
        if (each.get(via)) {
          each.or(ancestors.get(via));
        }
      }
    }
    return ancestors;
  }
}
