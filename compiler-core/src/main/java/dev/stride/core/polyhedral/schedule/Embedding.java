package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Extends a loop of one statement to a hyperplane for all statements of a nest, as when the
 * division of an LU factorisation is placed at the step {@code k = j}.
 */
final class Embedding {
  private Embedding() {}

  /**
   * Returns a hyperplane along which no dependence has a negative distance, or null.
   *
   * @param wanted the loops that some statements must have, which must not be empty
   * @param avoided the loops that the others should only take if no other will do
   */
  static @Nullable Hyperplane of(
      Map<ScheduledStmt, ScopLoop> wanted, List<ScopLoop> avoided, SearchState state) {
    Map<ScheduledStmt, ScopLoop> loops = new LinkedHashMap<>(wanted);
    Set<ScheduledStmt> placed = new HashSet<>(wanted.keySet());
    while (placed.size() < state.stmts().size()) {
      state.steps().spend(state.edges().size());
      ScheduledStmt next =
          state.stmts().stream()
              .filter(stmt -> !placed.contains(stmt))
              .min(
                  Comparator.comparing(
                      stmt ->
                          Lists.all(
                              edgesOf(stmt, placed, state),
                              edge -> edge.source.equals(edge.target))))
              .orElseThrow();
      List<DependenceEdge> edges = edgesOf(next, placed, state);
      candidates(next, loops.values(), avoided, state).stream()
          .filter(
              loop ->
                  Lists.all(
                      edges,
                      edge -> isBounded(edge, stmt -> stmt.equals(next) ? loop : loops.get(stmt))))
          .findFirst()
          .ifPresent(loop -> loops.put(next, loop));
      placed.add(next);
    }
    return new ShiftAndSkew(state, loops).find(null);
  }

  private static List<DependenceEdge> edgesOf(
      ScheduledStmt stmt, Set<ScheduledStmt> placed, SearchState state) {
    return Lists.filter(
        state.edges(),
        edge ->
            edge.source.equals(stmt)
                ? (edge.target.equals(stmt) || placed.contains(edge.target))
                : (edge.target.equals(stmt) && placed.contains(edge.source)));
  }

  /** A loop that another statement has taken comes first, and then the inner ones. */
  private static List<ScopLoop> candidates(
      ScheduledStmt stmt, Collection<ScopLoop> taken, List<ScopLoop> avoided, SearchState state) {
    return state.openLoops(stmt).stream()
        .sorted(
            Comparator.comparing((ScopLoop loop) -> avoided.contains(loop))
                .thenComparing(loop -> !taken.contains(loop))
                .thenComparing(loop -> -stmt.levelOf(loop)))
        .toList();
  }

  private static boolean isBounded(
      DependenceEdge edge, Function<ScheduledStmt, @Nullable ScopLoop> loops) {
    Function<ScheduledStmt, Row> counter =
        stmt -> {
          ScopLoop loop = loops.apply(stmt);
          return loop == null ? Row.of(0) : Row.variable(stmt.levelOf(loop));
        };
    return edge.minDistance(edge.distance(counter.apply(edge.source), counter.apply(edge.target)))
        != DependenceEdge.UNBOUNDED;
  }
}
