package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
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
  private static final int MOST_COPIES = 8;
  private static final int MOST_OPERATIONS = 200;
  private static final int MOST_SKEW = 4;

  /** A skewed copy lags by this part of a tile more, or it would wait for the last one's stores. */
  private static final int LAGS_PER_TILE = 8;

  /** A loop with at most this many iterations is unrolled fully or not at all. */
  private static final int SHORT = 5;

  /** The share of the time that each doubling of the code has to save. */
  private static final double PRICE_OF_DOUBLING = 0.08;

  private final SchedulerOptions settings;

  UnrollAndJam(SchedulerOptions settings) {
    this.settings = settings;
  }

  List<ScheduleTree> apply(List<ScheduleTree> nests, SearchState position) {
    return settings.allows(SchedulerOptions.Step.JAM)
        ? nests.stream().map(nest -> apply(nest, position.at(nest))).toList()
        : nests;
  }

  private ScheduleTree apply(ScheduleTree nest, SearchState position) {
    List<ScopLoop> loops = new ArrayList<>();
    List<ScheduleTree> body = List.of(nest);
    while (body.size() == 1 && body.get(0) instanceof ScheduleTree.Sweep sweep) {
      loops.add(sweep.loop());
      body = sweep.body();
    }
    boolean isCandidate =
        (loops.size() == 2 || loops.size() == 3)
            && body.stream()
                .allMatch(
                    each ->
                        each instanceof ScheduleTree.Run run
                            && run.member().cost().isStraight()
                            && run.member().isConvex());
    ScheduleTree.Jam best =
        isCandidate ? best(loops, ScheduleTree.membersOf(body), position) : null;
    return best != null ? best : nest.withBody(position, this::apply);
  }

  /** Returns the cheapest jam, or null if the outermost loop is best left as it is. */
  private ScheduleTree.@Nullable Jam best(
      List<ScopLoop> loops, List<ScheduledStmt> members, SearchState position) {
    ScopLoop inner = loops.get(loops.size() - 1);
    List<ScopLoop> outer = loops.subList(0, loops.size() - 1);
    int skew = outer.stream().allMatch(position::allows) ? skewFor(outer, inner, position) : -1;
    if (skew < 0 || members.get(0).extent(inner) <= CostModel.TINY) {
      return null;
    }
    ScheduleTree.Jam best = null;
    double least = Double.MAX_VALUE;
    for (List<ScheduleTree.Unrolled> choice : choices(outer, position)) {
      boolean isJam = choice.get(0).factor() > 1;
      double cost = costOf(choice, inner, isJam ? skew : 0, position);
      if (cost < least) {
        least = cost;
        best =
            isJam
                ? new ScheduleTree.Jam(
                    choice,
                    inner,
                    skew == 0 ? 0 : skew + settings.tileSize() / LAGS_PER_TILE,
                    members)
                : null;
      }
    }
    return best;
  }

  private static double costOf(
      List<ScheduleTree.Unrolled> choice, ScopLoop inner, int skew, SearchState position) {
    SearchState inside = position;
    for (ScheduleTree.Unrolled each : choice) {
      inside = each.factor() == 1 ? inside.inside(each.loop()) : inside;
    }
    return new CostModel(inside, inner).perInstance(choice, skew, true)
        * Math.pow(1 + PRICE_OF_DOUBLING, Math.log(copies(choice)) / Math.log(2));
  }

  /** Returns the least skew that leaves no negative inner distance, or -1 if there is none. */
  private int skewFor(List<ScopLoop> outer, ScopLoop inner, SearchState position) {
    int most = (outer.size() == 1 && settings.allows(SchedulerOptions.Step.SKEW)) ? MOST_SKEW : 0;
    return IntStream.rangeClosed(0, most)
        .filter(
            skew ->
                position.links().stream()
                    .allMatch(
                        link ->
                            link.least(link.distance(inner))
                                    + skew * link.least(link.distance(outer.get(0)))
                                >= 0))
        .findFirst()
        .orElse(-1);
  }

  private static List<List<ScheduleTree.Unrolled>> choices(
      List<ScopLoop> outer, SearchState position) {
    List<List<ScheduleTree.Unrolled>> choices = List.of(List.of());
    ScheduledStmt first = position.members().get(0);
    for (ScopLoop loop : outer) {
      int extent = position.extent(first, loop);
      List<Integer> factors =
          (extent <= SHORT ? Stream.of(1, extent) : Stream.of(1, 2, 4)).distinct().toList();
      choices =
          choices.stream()
              .flatMap(
                  start ->
                      factors.stream()
                          .map(
                              factor ->
                                  Stream.concat(
                                          start.stream(),
                                          Stream.of(new ScheduleTree.Unrolled(loop, factor)))
                                      .toList()))
              .toList();
    }
    int size =
        position.members().stream()
            .mapToInt(each -> each.cost().operations() + each.references.size())
            .sum();
    boolean isWhole = outer.stream().allMatch(loop -> first.extent(loop) <= SHORT);
    return choices.stream()
        .filter(
            choice ->
                (isWhole || copies(choice) <= MOST_COPIES)
                    && copies(choice) * size <= MOST_OPERATIONS)
        .toList();
  }

  private static int copies(List<ScheduleTree.Unrolled> choice) {
    return choice.stream()
        .mapToInt(ScheduleTree.Unrolled::factor)
        .reduce(1, (left, right) -> left * right);
  }
}
