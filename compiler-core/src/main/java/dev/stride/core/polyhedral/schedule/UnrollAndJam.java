package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls the loops around an innermost one and jams the copies into its body, where they share
 * loads and stores or hide each other's latency.
 *
 * <pre>
 * before: for (i) for (j) s[i] += A[i][j] * x[j];
 * after:  for (i += 2) for (j) { s[i] += A[i][j] * x[j]; s[i + 1] += A[i + 1][j] * x[j]; }
 * </pre>
 */
final class UnrollAndJam {
  private static final int MAX_COPIES = 8;
  private static final int MAX_OPERATIONS = 200;
  private static final int MAX_SKEW = 4;

  /** A skewed copy lags by this part of a tile more, or it would wait for the last one's stores. */
  private static final int LAGS_PER_TILE = 8;

  /** A loop with at most this many iterations is unrolled fully or not at all. */
  private static final int SHORT_TRIPS = 5;

  /** The share of the time that each doubling of the code has to save. */
  private static final double PRICE_OF_DOUBLING = 0.08;

  private final SchedulerOptions options;

  UnrollAndJam(SchedulerOptions options) {
    this.options = options;
  }

  List<ScheduleTree> apply(List<ScheduleTree> nests, SearchState state) {
    return options.allows(SchedulerOptions.Step.JAM)
        ? Lists.map(nests, nest -> apply(nest, state.at(nest)))
        : nests;
  }

  private ScheduleTree apply(ScheduleTree nest, SearchState state) {
    List<ScopLoop> loops = new ArrayList<>();
    List<ScheduleTree> body = List.of(nest);
    while (body.size() == 1 && body.get(0) instanceof ScheduleTree.Band band) {
      loops.add(band.loop());
      body = band.body();
    }
    boolean isCandidate =
        (loops.size() == 2 || loops.size() == 3)
            && Lists.all(
                body,
                each ->
                    each instanceof ScheduleTree.Leaf leaf
                        && leaf.stmt().cost().isStraight()
                        && leaf.stmt().isConvex());
    ScheduleTree.Jam best = isCandidate ? best(loops, ScheduleTree.stmtsOf(body), state) : null;
    return best != null ? best : nest.withBody(state, this::apply);
  }

  /** Returns the cheapest jam, or null if the outermost loop is best left as it is. */
  private ScheduleTree.@Nullable Jam best(
      List<ScopLoop> loops, List<ScheduledStmt> stmts, SearchState state) {
    ScopLoop inner = loops.get(loops.size() - 1);
    List<ScopLoop> outer = loops.subList(0, loops.size() - 1);
    int skew = Lists.all(outer, state::allows) ? skewFor(outer, inner, state) : -1;
    if (skew < 0 || stmts.get(0).tripCount(inner) <= CostModel.FULL_UNROLL_TRIPS) {
      return null;
    }
    ScheduleTree.Jam best = null;
    double minCost = Double.MAX_VALUE;
    for (List<ScheduleTree.Unroll> choice : choices(outer, state)) {
      boolean isJam = choice.get(0).factor() > 1;
      double cost = costOf(choice, inner, isJam ? skew : 0, state);
      if (cost < minCost) {
        minCost = cost;
        best =
            isJam
                ? new ScheduleTree.Jam(
                    choice, inner, skew == 0 ? 0 : skew + options.tileSize() / LAGS_PER_TILE, stmts)
                : null;
      }
    }
    return best;
  }

  private static double costOf(
      List<ScheduleTree.Unroll> choice, ScopLoop inner, int skew, SearchState state) {
    SearchState inside = state;
    for (ScheduleTree.Unroll each : choice) {
      inside = each.factor() == 1 ? inside.inside(each.loop()) : inside;
    }
    return new CostModel(inside, inner).perInstance(choice, skew, true)
        * Math.pow(1 + PRICE_OF_DOUBLING, Math.log(copies(choice)) / Math.log(2));
  }

  /** Returns the least skew that leaves no negative inner distance, or -1 if there is none. */
  private int skewFor(List<ScopLoop> outer, ScopLoop inner, SearchState state) {
    int max = (outer.size() == 1 && options.allows(SchedulerOptions.Step.SKEW)) ? MAX_SKEW : 0;
    return IntStream.rangeClosed(0, max)
        .filter(
            skew ->
                Lists.all(
                    state.edges(),
                    edge ->
                        edge.minDistance(edge.distance(inner))
                                + skew * edge.minDistance(edge.distance(outer.get(0)))
                            >= 0))
        .findFirst()
        .orElse(-1);
  }

  private static List<List<ScheduleTree.Unroll>> choices(List<ScopLoop> outer, SearchState state) {
    List<List<ScheduleTree.Unroll>> choices = List.of(List.of());
    ScheduledStmt first = state.stmts().get(0);
    for (ScopLoop loop : outer) {
      int tripCount = state.tripCount(first, loop);
      List<Integer> factors =
          (tripCount <= SHORT_TRIPS ? Stream.of(1, tripCount) : Stream.of(1, 2, 4))
              .distinct()
              .toList();
      choices =
          choices.stream()
              .flatMap(
                  start ->
                      factors.stream()
                          .map(
                              factor ->
                                  Stream.concat(
                                          start.stream(),
                                          Stream.of(new ScheduleTree.Unroll(loop, factor)))
                                      .toList()))
              .toList();
    }
    int size =
        state.stmts().stream()
            .mapToInt(each -> each.cost().operations() + each.references.size())
            .sum();
    boolean isWhole = Lists.all(outer, loop -> first.tripCount(loop) <= SHORT_TRIPS);
    return Lists.filter(
        choices,
        choice ->
            (isWhole || copies(choice) <= MAX_COPIES) && copies(choice) * size <= MAX_OPERATIONS);
  }

  private static int copies(List<ScheduleTree.Unroll> choice) {
    return choice.stream()
        .mapToInt(ScheduleTree.Unroll::factor)
        .reduce(1, (left, right) -> left * right);
  }
}
