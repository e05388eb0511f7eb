package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the outermost loop of each nest that may run on threads and has enough to do. Where all
 * loops over tiles carry dependences, the tiles on each diagonal of the last two run together.
 *
 * <pre>
 * before: for (T) for (Y) tile(T, Y);
 * after:  for (W) parallel for (T) tile(T, W - T);
 * </pre>
 */
final class Parallelization {
  /** Starting and joining the threads takes some microseconds, which so many operations repay. */
  private static final int MIN_OPERATIONS = 200_000;

  private static final int TILES_PER_WAVEFRONT = 4;

  private final SchedulingProblem problem;
  private final SchedulerOptions options;
  private final Workload workload;
  private final BlockingDependences blockers;

  Parallelization(
      SchedulingProblem problem, SchedulerOptions options, BlockingDependences blockers) {
    this.blockers = blockers;
    this.problem = problem;
    this.options = options;
    this.workload = new Workload(problem.steps);
  }

  List<ScheduleTree> apply(List<ScheduleTree> order) {
    SearchState top = problem.withReductions(problem.top());
    List<ScheduleTree> parallel = apply(order, top, problem.privates);
    for (ScheduleTree nest : parallel) {
      if (!(nest instanceof ScheduleTree.Leaf)
          && nest.nodes().noneMatch(ScheduleTree.Parallel.class::isInstance)) {
        carriedBy(nest, top.at(nest))
            .findFirst()
            .ifPresent(
                edge ->
                    blockers.note(
                        BlockingDependences.Goal.THREADS, nest.firstLoop(), edge.target, edge));
      }
    }
    return parallel;
  }

  /**
   * {@code together} has the private scalars that no loop around here has spread over iterations.
   */
  private List<ScheduleTree> apply(
      List<ScheduleTree> nests, SearchState state, List<SchedulingProblem.PrivateScalar> together) {
    return Lists.map(nests, nest -> apply(nest, state.at(nest), together));
  }

  private ScheduleTree apply(
      ScheduleTree nest, SearchState state, List<SchedulingProblem.PrivateScalar> together) {
    if (nest instanceof ScheduleTree.Leaf || nest instanceof ScheduleTree.RegisterTile) {
      return nest;
    }
    List<SchedulingProblem.PrivateScalar> privates = keptTogether(nest, state, together);
    ScheduleTree parallel = null;
    if (isParallel(nest, state)) {
      parallel = onThreads(nest, false, state, privates);
    } else if (isWavefront(nest, state)) {
      ScheduleTree.Strip inner = (ScheduleTree.Strip) nest.body().get(0);
      parallel =
          onThreads(
              nest,
              true,
              state.inside((ScheduleTree.Strip) nest).inside(inner),
              keptTogether(inner, state, privates));
    }
    return parallel != null
        ? parallel
        : nest.withBody(state, (body, inside) -> apply(body, inside, privates));
  }

  private static List<SchedulingProblem.PrivateScalar> keptTogether(
      ScheduleTree nest, SearchState state, List<SchedulingProblem.PrivateScalar> together) {
    return Lists.filter(
        together,
        scalar -> state.privates().contains(scalar) && ScalarExpansion.keepsTogether(nest, scalar));
  }

  private static boolean isParallel(ScheduleTree nest, SearchState state) {
    return carriedBy(nest, state).findAny().isEmpty();
  }

  /** Looks at the dependences that the enclosing loops leave, those of reductions included. */
  private static Stream<DependenceEdge> carriedBy(ScheduleTree nest, SearchState state) {
    return state.edges().stream()
        .filter(
            edge ->
                edge.mayCarry(
                    nest instanceof ScheduleTree.Strip strip
                        ? edge.distance(strip.plane())
                        : edge.distance(nest.firstLoop())));
  }

  private static boolean isTile(ScheduleTree nest) {
    return nest instanceof ScheduleTree.Strip strip && strip.kind() == ScheduleTree.Kind.TILE;
  }

  private static boolean isWavefront(ScheduleTree nest, SearchState state) {
    if (!isTile(nest) || !isTile(nest.body().get(0))) {
      return false;
    }
    ScheduleTree inner = nest.body().get(0);
    return !isTile(inner.body().get(0))
        && !isParallel(inner, state)
        && Stream.of(nest, inner)
            .map(each -> ((ScheduleTree.Strip) each).plane())
            .allMatch(
                plane ->
                    Lists.all(state.edges(), edge -> edge.minDistance(edge.distance(plane)) >= 0));
  }

  /** Returns null if the statements cannot run on threads, or would not gain by it. */
  private @Nullable ScheduleTree onThreads(
      ScheduleTree nest,
      boolean isWavefront,
      SearchState state,
      List<SchedulingProblem.PrivateScalar> privates) {
    Set<Scalar> own =
        privates.stream().map(SchedulingProblem.PrivateScalar::scalar).collect(Collectors.toSet());
    boolean isSafe =
        Lists.all(
            state.stmts(),
            stmt ->
                stmt.has(ScopStmt.Property.THREAD_SAFE)
                    && stmt.statement.scalars().writes().stream()
                        .map(problem.scop.scalars()::storageOf)
                        .allMatch(own::contains));
    List<Constraint> large = new ArrayList<>();
    for (ScheduledStmt stmt :
        isSafe ? ScheduledStmt.hottest(state.stmts()) : List.<ScheduledStmt>of()) {
      int operations = MIN_OPERATIONS / (isWavefront ? TILES_PER_WAVEFRONT : 1);
      int wanted =
          options.minIterations() == 0
              ? 0
              : operations / (1 + stmt.cost().operations() + stmt.references.size());
      double expected =
          state.openLoops(stmt).stream()
              .mapToDouble(loop -> state.tripCount(stmt, loop))
              .reduce(1, (left, right) -> left * right);
      // An outermost loop is tested only once, so it may as well wait for sizes that are not
      // expected.
      if (expected >= wanted || (state.fixed().isEmpty() && state.strips().isEmpty())) {
        large.add(workload.hasIterations(stmt, state.openLoops(stmt), state.strips(), wanted));
      }
    }
    Constraint isWorthwhile = new PolynomialBounds(Map.of()).simplify(Constraint.any(large));
    return isWorthwhile.equals(Constraint.of(false))
        ? null
        : new ScheduleTree.Parallel(nest, isWavefront, new Ast.Threads(own, isWorthwhile));
  }
}
