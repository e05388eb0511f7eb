package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Distributes and permutes the loops of a nest from the outermost inwards, in the manner of Allen
 * and Kennedy. Each statement prefers one loop as its innermost, and that loop is put off for as
 * long as another may legally come next.
 *
 * <pre>
 * before: for (i) for (j) { C[i][j] = 0; for (k) C[i][j] += A[i][k] * B[k][j]; }
 * after:  for (i) for (j) C[i][j] = 0;
 *         for (i) for (k) for (j) C[i][j] += A[i][k] * B[k][j];
 * </pre>
 */
final class DistributeAndInterchange {
  /** Scalar expansion must gain more, since the distributed loops no longer overlap in time. */
  private static final double GAIN_FOR_CELLS = 0.6;

  /** The length of a strip for scalar expansion in tiles: alone, and as the inner of two. */
  private static final int LONE_STRIP = 16;

  private static final int INNER_STRIP = 4;
  private static final int OUTER_STRIP_ITERATIONS = 8;

  private final SchedulerOptions settings;
  private final UnrollAndJam jamming;
  private final BlockingDependences obstacles;
  private final InnermostLoopChooser wishes;

  DistributeAndInterchange(SchedulerOptions settings, BlockingDependences obstacles) {
    this.settings = settings;
    this.jamming = new UnrollAndJam(settings);
    this.obstacles = obstacles;
    this.wishes = new InnermostLoopChooser(settings);
  }

  /** Returns the source order as a tree. */
  static List<ScheduleTree> original(SearchState position) {
    List<ScheduleTree> nests = new ArrayList<>();
    for (List<ScheduledStmt> group : Distribution.bySource(position)) {
      List<ScopLoop> open = position.openLoops(group.get(0));
      nests.add(
          open.isEmpty()
              ? new ScheduleTree.Run(group.get(0))
              : new ScheduleTree.Sweep(
                  open.get(0), original(position.among(group).inside(open.get(0)))));
    }
    return nests;
  }

  /** Returns the cheaper of a source nest and its rearrangement, each with its best jams. */
  List<ScheduleTree> improve(ScheduleTree nest, SearchState position) {
    List<ScheduleTree> kept = jamming.apply(List.of(nest), position);
    List<ScheduleTree> arranged = jamming.apply(arrange(position), position);
    return (!settings.mustGain()
            || CostModel.of(arranged, position)
                < CostModel.CLEAR_GAIN * CostModel.of(kept, position))
        ? arranged
        : kept;
  }

  private List<ScheduleTree> arrange(SearchState position) {
    List<List<ScheduledStmt>> groups =
        settings.allows(SchedulerOptions.Step.DISTRIBUTE)
            ? Distribution.joined(
                Distribution.finest(position), (first, second) -> areAlike(first, second, position))
            : Distribution.bySource(position);
    return groups.stream().map(group -> nestOf(position.among(group))).toList();
  }

  /** Returns true if neighbours in one body should stay together, since neither loses by it. */
  private boolean areAlike(
      List<ScheduledStmt> first, List<ScheduledStmt> second, SearchState position) {
    List<ScheduledStmt> both = Stream.concat(first.stream(), second.stream()).toList();
    ScheduledStmt sample = both.get(0);
    if (position.openLoops(sample).isEmpty()
        || !both.stream().allMatch(each -> each.loops.equals(sample.loops))) {
      return false;
    }
    ScopLoop wish = wishes.of(sample, position);
    return both.stream().allMatch(each -> wishes.of(each, position) == wish)
        && Stream.of(first, second, both)
                .map(
                    group ->
                        InnermostLoopChooser.asInnermost(wish, position.among(group))
                            .isVectorisable())
                .distinct()
                .count()
            == 1;
  }

  private ScheduleTree nestOf(SearchState position) {
    List<ScopLoop> common = position.commonLoops();
    if (common.isEmpty()) {
      return new ScheduleTree.Run(position.members().get(0));
    }
    ScopLoop next = next(common, position);
    ScheduleTree plain = new ScheduleTree.Sweep(next, arrange(position.inside(next)));
    ScheduleTree opened = opened(common, position);
    double gain =
        plain.nodes().anyMatch(ScheduleTree.Strip.class::isInstance)
            ? CostModel.CLEAR_GAIN
            : GAIN_FOR_CELLS;
    return (opened != null
            && (!settings.mustGain() || costOf(opened, position) < gain * costOf(plain, position)))
        ? opened
        : plain;
  }

  private double costOf(ScheduleTree nest, SearchState position) {
    return CostModel.of(jamming.apply(List.of(nest), position), position);
  }

  /**
   * Chooses the next loop: a legal one with the longest strides that no heavy statement prefers as
   * its innermost. The outermost open loop is always legal, and is the fallback.
   */
  private ScopLoop next(List<ScopLoop> common, SearchState position) {
    List<ScheduledStmt> heaviest = ScheduledStmt.heaviest(position.members());
    Predicate<ScopLoop> isWished =
        loop -> heaviest.stream().anyMatch(each -> wishes.of(each, position) == loop);
    ScopLoop next =
        common.stream()
            .filter(loop -> settings.allows(SchedulerOptions.Step.PERMUTE) && !isWished.test(loop))
            .sorted(Comparator.comparingInt(loop -> -farness(loop, heaviest)))
            .filter(position::allows)
            .findFirst()
            .orElse(common.get(0));
    heaviest.stream()
        .filter(each -> wishes.of(each, position) == next && position.openLoops(each).size() > 1)
        .forEach(each -> obstacles.noteHeldOut(each, next, position));
    return next;
  }

  private static int farness(ScopLoop loop, List<ScheduledStmt> members) {
    int sum = 0;
    for (ScheduledStmt member : members) {
      for (ArrayReference reference : member.references) {
        // A stride with more parameters steps over more dimensions.
        Polynomial step = reference.offset().cofactorOf(new Symbol.Counter(member.levelOf(loop)));
        sum +=
            reference.along(member.levelOf(loop)) == ArrayReference.Stride.FAR
                ? 1 + (int) step.variables().count()
                : 0;
      }
    }
    return sum;
  }

  /**
   * Strip-mines and expands scalars, to distribute statements that only private scalars tie
   * together, as in {@code s = 0; for (k) s += ...; C[j] = s}. Returns null if that frees none.
   */
  private @Nullable ScheduleTree opened(List<ScopLoop> common, SearchState position) {
    List<ScopLoop> loops =
        common.stream().filter(loop -> !position.strips().containsKey(loop)).toList();
    boolean freesSomething =
        position.ties().stream()
            .anyMatch(
                tie ->
                    tie.users().stream().anyMatch(user -> user.loops.size() > tie.loops().size())
                        && tie.loops().stream()
                            .allMatch(
                                loop -> position.fixed().contains(loop) || common.contains(loop)));
    if (!settings.allows(SchedulerOptions.Step.DISTRIBUTE)
        || !freesSomething
        || common.size() > 2
        || !loops.stream().allMatch(position::allows)) {
      return null;
    }
    List<ScheduledStmt> heaviest = ScheduledStmt.heaviest(position.members());
    List<ScheduleTree.Strip> strips = new ArrayList<>();
    SearchState inside = position;
    for (ScopLoop loop : loops) {
      boolean isLong = wishes.of(heaviest.get(0), position) == loop;
      int size =
          isLong
              ? settings.tileSize() * (common.size() == 1 ? LONE_STRIP : INNER_STRIP)
              : OUTER_STRIP_ITERATIONS;
      ScheduleTree.Strip strip =
          new ScheduleTree.Strip(
              ScheduleTree.Purpose.CELLS,
              Hyperplane.along(loop, position.members()),
              size,
              List.of());
      // The long strip goes outside, so that its part of the other arrays stays in the cache.
      strips.add(isLong ? strips.size() : 0, strip);
      inside = inside.inside(strip);
    }
    List<ScheduleTree> body = arrange(inside);
    for (ScheduleTree.Strip strip : strips) {
      body = List.of(new ScheduleTree.Strip(strip.purpose(), strip.axis(), strip.size(), body));
    }
    return body.get(0);
  }
}
