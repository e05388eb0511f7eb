package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the contractions of a nest the loops of a BLAS library, with packed operands and register
 * tiles. Statements that depend on them in a cycle, as in a factorisation, run in the same tiles.
 *
 * <pre>
 * before: for (i) for (j) { for (k &lt; j) A[i][j] -= A[i][k] * A[j][k]; A[i][j] /= A[j][j]; }
 * after:  for (cache tiles) for (J += 8) for (I += 6) {
 *           kernel: A[I..][J..] -= A[I..][k] * A[J..][k] for all k &lt; J;
 *           for (i in I) for (j in J) { for (J &lt;= k &lt; j) ...; A[i][j] /= A[j][j]; } }
 * </pre>
 */
final class RegisterTiling {
  private static final int MAX_STATEMENTS = 12;

  private final SchedulingProblem problem;
  private final SchedulerOptions options;
  private final CoalescedScalars scalars;

  /** Finds the order of statements that have no contraction. */
  private final BiFunction<ScheduleTree, SearchState, List<ScheduleTree>> otherwise;

  RegisterTiling(
      SchedulingProblem problem,
      SchedulerOptions options,
      BiFunction<ScheduleTree, SearchState, List<ScheduleTree>> otherwise) {
    this.problem = problem;
    this.options = options;
    this.scalars = problem.scop.scalars();
    this.otherwise = otherwise;
  }

  /** Returns the new order of some statements, or null if none of the hottest gets a kernel. */
  @Nullable List<ScheduleTree> apply(SearchState state) {
    List<ScheduledStmt> hottest = ScheduledStmt.hottest(state.stmts());
    Predicate<ScheduledStmt> isCandidate =
        stmt ->
            hottest.contains(stmt)
                && stmt.has(ScopStmt.Property.ELEMENTWISE)
                && state.openLoops(stmt).size() > 1;
    if (!Stream.of(
                SchedulerOptions.Step.PACK,
                SchedulerOptions.Step.TILE,
                SchedulerOptions.Step.JAM,
                SchedulerOptions.Step.PERMUTE)
            .allMatch(options::allows)
        || !Lists.any(hottest, isCandidate)) {
      return null;
    }
    List<List<ScheduledStmt>> groups =
        options.allows(SchedulerOptions.Step.DISTRIBUTE)
            ? Distribution.finest(state)
            : Distribution.bySource(state);
    Map<List<ScheduledStmt>, ScheduleTree> tiled = new HashMap<>();
    for (List<ScheduledStmt> group : groups) {
      ScheduleTree nest = Lists.any(group, isCandidate) ? tileGroup(state.among(group)) : null;
      if (nest != null) {
        tiled.put(group, nest);
      }
    }
    if (tiled.isEmpty()) {
      return null;
    }
    List<ScheduleTree> order = new ArrayList<>();
    Set<ScheduledStmt> inTiles =
        tiled.keySet().stream().flatMap(List::stream).collect(Collectors.toSet());
    for (List<ScheduledStmt> group :
        Distribution.joined(
            groups,
            (first, second) ->
                !inTiles.contains(first.get(0)) && !inTiles.contains(second.get(0)))) {
      SearchState among = state.among(group);
      ScheduleTree nest = tiled.get(group);
      order.addAll(
          nest != null
              ? List.of(nest)
              : Lists.flatMap(
                  DistributeAndInterchange.original(among),
                  each -> otherwise.apply(each, among.at(each))));
    }
    return order;
  }

  /**
   * Tiles statements that cannot be distributed, or else tries again inside their outermost loop.
   */
  private @Nullable ScheduleTree tileGroup(SearchState state) {
    List<ScheduledStmt> hottest = ScheduledStmt.hottest(state.stmts());
    List<Contraction> found = Lists.flatMap(hottest, stmt -> Contraction.in(stmt, state, scalars));
    for (Contraction leader :
        state.stmts().size() <= MAX_STATEMENTS ? found : List.<Contraction>of()) {
      ScheduleTree nest =
          leader.stmt().equals(found.get(0).stmt()) ? tile(leader, found, state) : null;
      if (nest != null) {
        return nest;
      }
    }
    List<ScopLoop> common = state.commonLoops();
    List<ScheduleTree> body =
        (common.isEmpty() || Lists.all(hottest, stmt -> state.openLoops(stmt).size() <= 3))
            ? null
            : apply(state.inside(common.get(0)));
    return body == null ? null : new ScheduleTree.Band(common.get(0), body);
  }

  private @Nullable ScheduleTree tile(
      Contraction leader, List<Contraction> found, SearchState state) {
    KernelSizes sizes = KernelSizes.of(leader, state, options, scalars);
    // The others are matched with the leader by their roles, or else left to the plain loops.
    List<Contraction> all =
        Stream.concat(
                Stream.of(leader),
                found.stream()
                    .filter(
                        each ->
                            !each.stmt().equals(leader.stmt())
                                && (each.row() == leader.row() || each.column() == leader.column())
                                && Objects.equals(
                                    sizes, KernelSizes.of(each, state, options, scalars))))
            .toList();
    if (sizes == null
        || Lists.map(all, Contraction::stmt).stream().distinct().count() < all.size()
        || !Lists.all(all, each -> isSuitable(each, state))) {
      return null;
    }
    Hyperplane rows = embed(all, Contraction::row, state);
    Hyperplane columns =
        leader.column() == null ? null : embed(all, each -> requireNonNull(each.column()), state);
    if (rows == null || (columns == null && leader.column() != null)) {
      return null;
    }
    Hyperplane steps =
        (columns == null || !state.privates().isEmpty())
            ? null
            : embed(all, Contraction::reduction, state);
    ScheduleTree.Strip stepStrip =
        steps == null ? null : new ScheduleTree.Strip(ScheduleTree.Kind.TILE, steps, sizes.steps());
    TileKernel.Blocking blocking =
        columns == null ? null : new TileKernel.Blocking(sizes.rowTiles(), stepStrip);
    List<Hyperplane> planes = Stream.of(rows, columns).filter(Objects::nonNull).toList();
    ScheduleTree.RegisterTile tile =
        withParts(
            new ScheduleTree.RegisterTile(
                new ScheduleTree.Strip(ScheduleTree.Kind.ROWS, rows, sizes.shape().rows()),
                columns == null
                    ? null
                    : new ScheduleTree.Strip(
                        ScheduleTree.Kind.COLUMNS, columns, sizes.shape().columns()),
                Lists.map(
                    all,
                    each ->
                        new TileKernel(
                            each, sizes.shape(), KernelBounds.of(each, planes, state), blocking)),
                Set.of(),
                DistributeAndInterchange.original(state)),
            state);
    return (tile == null || isNeverRepaid(tile.kernels().get(0)))
        ? null
        : inStrips(tile, sizes, stepStrip, state);
  }

  private boolean isNeverRepaid(TileKernel kernel) {
    return options.minIterations() > 0
        && new PolynomialBounds(Map.of())
            .simplify(new Workload(problem.steps).repays(kernel, options.minIterations()))
            .equals(Constraint.of(false));
  }

  private boolean isSuitable(Contraction contraction, SearchState state) {
    if (contraction.column() == null) {
      // Independent rows are left to unroll-and-jam.
      return contraction.stmt().cost().hasFloats()
          && state.stmts().size() > 1
          && Lists.any(
              state.edges(),
              edge ->
                  edge.source.equals(contraction.stmt())
                      && edge.target.equals(edge.source)
                      && edge.isFlow()
                      && edge.mayCarry(contraction.reduction()))
          && state.commonLoops().contains(contraction.row())
          && Lists.any(state.edges(), edge -> edge.mayCarry(contraction.row()));
    }
    // Arithmetic on 64-bit integers is so slow in vectors that saving loads gains nothing.
    boolean isFastAlready =
        contraction.isVectorisedInSource()
            && !contraction.stmt().cost().hasFloats()
            && contraction.widestBytes() == Long.BYTES;
    return !isFastAlready
        && options.target().hasHeap()
        && Lists.all(contraction.operands(), each -> canPack(contraction.stmt(), each, state));
  }

  /**
   * A copy stays right if all writes of its element come before its first use, or all after its
   * last.
   */
  private boolean canPack(ScheduledStmt stmt, MemoryAccess operand, SearchState state) {
    Set<Integer> numbers =
        state.stmts().stream().map(ScheduledStmt::number).collect(Collectors.toSet());
    state.steps().spend(problem.dependences.size());
    return problem.dependences.stream()
            .filter(
                each ->
                    each.kind() != ScopDependence.Kind.WAW
                        && each.storage().equals(operand.array())
                        && each.readSubscripts().equals(operand.subscripts())
                        && (each.kind() == ScopDependence.Kind.RAW ? each.target() : each.source())
                                .number()
                            == stmt.number()
                        && numbers.contains(each.source().number())
                        && numbers.contains(each.target().number())
                        && isWithin(each, state))
            .map(ScopDependence::kind)
            .distinct()
            .count()
        < 2;
  }

  /** Returns true if a dependence has pairs that no enclosing loop carries. */
  private boolean isWithin(ScopDependence dependence, SearchState state) {
    Space space = problem.pairSpace;
    PresburgerSet pairs = dependence.pairs();
    for (int level = 0; level < state.fixed().size(); level++) {
      pairs =
          space.where(
              pairs,
              Constraint.test(
                  QuasiAffine.counter(level).minus(QuasiAffine.counter(space.depth() / 2 + level)),
                  Constraint.Sign.ZERO));
    }
    return !pairs.disjuncts().isEmpty();
  }

  private static @Nullable Hyperplane embed(
      List<Contraction> all, Function<Contraction, ScopLoop> role, SearchState state) {
    Map<ScheduledStmt, ScopLoop> wanted = new LinkedHashMap<>();
    all.forEach(each -> wanted.put(each.stmt(), role.apply(each)));
    return Embedding.of(
        wanted,
        all.stream()
            .flatMap(each -> each.loops().stream())
            .filter(loop -> !wanted.containsValue(loop))
            .toList(),
        state);
  }

  /**
   * Moves what the kernels depend on before them. Returns null if that leaves a dependence broken.
   */
  private ScheduleTree.@Nullable RegisterTile withParts(
      ScheduleTree.RegisterTile start, SearchState state) {
    List<DependenceEdge> edges = problem.withReductions(state).edges();
    ScheduleTree.RegisterTile tile = start;
    while (true) {
      TileLegality legality = new TileLegality(tile, state.steps());
      DependenceEdge broken =
          edges.stream()
              .filter(edge -> !legality.respects(edge, edge.pairs))
              .findFirst()
              .orElse(null);
      Set<ScheduledStmt> before = new HashSet<>(tile.before());
      if (broken == null || !before.add(broken.source)) {
        return broken == null ? tile : null;
      }
      tile =
          new ScheduleTree.RegisterTile(
              tile.rows(), tile.columns(), tile.kernels(), before, tile.body());
    }
  }

  private ScheduleTree inStrips(
      ScheduleTree.RegisterTile tile,
      KernelSizes sizes,
      ScheduleTree.@Nullable Strip steps,
      SearchState state) {
    ScheduleTree nest = tile.rows().around(tile);
    ScheduleTree.Strip columns = tile.columns();
    if (columns == null) {
      return nest;
    }
    nest = columns.around(nest);
    Hyperplane rows = tile.rows().plane();
    int height = sizes.rowTiles() * tile.rows().size();
    if (options.isParallel()
        && Lists.any(
            problem.withReductions(state).edges(), edge -> edge.mayCarry(edge.distance(rows)))) {
      // Threads will need a wavefront, and so square tiles.
      nest =
          new ScheduleTree.Strip(
                  ScheduleTree.Kind.TILE,
                  columns.plane(),
                  Math.max(1, height / columns.size()) * columns.size())
              .around(nest);
    }
    nest = new ScheduleTree.Strip(ScheduleTree.Kind.TILE, rows, height).around(nest);
    return steps == null ? nest : steps.around(nest);
  }
}
