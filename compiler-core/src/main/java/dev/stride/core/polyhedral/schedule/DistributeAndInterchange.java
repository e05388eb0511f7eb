package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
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
  private static final double EXPANSION_GAIN = 0.6;

  /** The length of a strip for scalar expansion in tiles: alone, and as the inner of two. */
  private static final int LONE_STRIP = 16;

  private static final int INNER_STRIP = 4;
  private static final int OUTER_STRIP_ITERATIONS = 8;

  private final SchedulerOptions options;
  private final UnrollAndJam jammer;
  private final BlockingDependences blockers;
  private final InnermostLoopChooser chooser;

  DistributeAndInterchange(SchedulerOptions options, BlockingDependences blockers) {
    this.options = options;
    this.jammer = new UnrollAndJam(options);
    this.blockers = blockers;
    this.chooser = new InnermostLoopChooser(options);
  }

  /** Returns the source order as a tree. */
  static List<ScheduleTree> original(SearchState state) {
    List<ScheduleTree> nests = new ArrayList<>();
    for (List<ScheduledStmt> group : Distribution.bySource(state)) {
      List<ScopLoop> open = state.openLoops(group.get(0));
      nests.add(
          open.isEmpty()
              ? new ScheduleTree.Leaf(group.get(0))
              : new ScheduleTree.Band(
                  open.get(0), original(state.among(group).inside(open.get(0)))));
    }
    return nests;
  }

  /** Returns the cheaper of a source nest and its rearrangement, each with its best jams. */
  List<ScheduleTree> improve(ScheduleTree nest, SearchState state) {
    List<ScheduleTree> kept = jammer.apply(List.of(nest), state);
    List<ScheduleTree> arranged = jammer.apply(arrange(state), state);
    return (!options.requireGain()
            || CostModel.of(arranged, state) < CostModel.CLEAR_GAIN * CostModel.of(kept, state))
        ? arranged
        : kept;
  }

  private List<ScheduleTree> arrange(SearchState state) {
    List<List<ScheduledStmt>> groups =
        options.allows(SchedulerOptions.Step.DISTRIBUTE)
            ? Distribution.joined(
                Distribution.finest(state), (first, second) -> areAlike(first, second, state))
            : Distribution.bySource(state);
    return Lists.map(groups, group -> nestOf(state.among(group)));
  }

  /** Returns true if neighbours in one body should stay together, since neither loses by it. */
  private boolean areAlike(
      List<ScheduledStmt> first, List<ScheduledStmt> second, SearchState state) {
    List<ScheduledStmt> both = Lists.concat(first, second);
    ScheduledStmt sample = both.get(0);
    if (state.openLoops(sample).isEmpty()
        || !Lists.all(both, each -> each.loops.equals(sample.loops))) {
      return false;
    }
    ScopLoop preferred = chooser.of(sample, state);
    return Lists.all(both, each -> chooser.of(each, state) == preferred)
        && Stream.of(first, second, both)
                .map(
                    group ->
                        InnermostLoopChooser.asInnermost(preferred, state.among(group))
                            .isVectorisable())
                .distinct()
                .count()
            == 1;
  }

  private ScheduleTree nestOf(SearchState state) {
    List<ScopLoop> common = state.commonLoops();
    if (common.isEmpty()) {
      return new ScheduleTree.Leaf(state.stmts().get(0));
    }
    ScopLoop next = next(common, state);
    ScheduleTree plain = new ScheduleTree.Band(next, arrange(state.inside(next)));
    ScheduleTree expanded = expanded(common, state);
    double gain =
        plain.nodes().anyMatch(ScheduleTree.Strip.class::isInstance)
            ? CostModel.CLEAR_GAIN
            : EXPANSION_GAIN;
    return (expanded != null
            && (!options.requireGain() || costOf(expanded, state) < gain * costOf(plain, state)))
        ? expanded
        : plain;
  }

  private double costOf(ScheduleTree nest, SearchState state) {
    return CostModel.of(jammer.apply(List.of(nest), state), state);
  }

  /**
   * Chooses the next loop: a legal one with the longest strides that no hot statement prefers as
   * its innermost. The outermost open loop is always legal, and is the fallback.
   */
  private ScopLoop next(List<ScopLoop> common, SearchState state) {
    List<ScheduledStmt> hottest = ScheduledStmt.hottest(state.stmts());
    Predicate<ScopLoop> isPreferred =
        loop -> Lists.any(hottest, each -> chooser.of(each, state) == loop);
    ScopLoop next =
        common.stream()
            .filter(
                loop -> options.allows(SchedulerOptions.Step.PERMUTE) && !isPreferred.test(loop))
            .sorted(Comparator.comparingInt(loop -> -strideWeight(loop, hottest)))
            .filter(state::allows)
            .findFirst()
            .orElse(common.get(0));
    hottest.stream()
        .filter(each -> chooser.of(each, state) == next && state.openLoops(each).size() > 1)
        .forEach(each -> blockers.noteForcedOut(each, next, state));
    return next;
  }

  private static int strideWeight(ScopLoop loop, List<ScheduledStmt> stmts) {
    int sum = 0;
    for (ScheduledStmt stmt : stmts) {
      for (ArrayReference reference : stmt.references) {
        // A stride with more parameters steps over more dimensions.
        Polynomial step = reference.offset().cofactorOf(new Symbol.Counter(stmt.levelOf(loop)));
        sum +=
            reference.along(stmt.levelOf(loop)) == ArrayReference.Stride.FAR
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
  private @Nullable ScheduleTree expanded(List<ScopLoop> common, SearchState state) {
    List<ScopLoop> loops = Lists.filter(common, loop -> !state.strips().containsKey(loop));
    boolean freesSomething =
        Lists.any(
            state.unexpandable(),
            tied ->
                Lists.any(tied.users(), user -> user.loops.size() > tied.loops().size())
                    && Lists.all(
                        tied.loops(),
                        loop -> state.fixed().contains(loop) || common.contains(loop)));
    if (!options.allows(SchedulerOptions.Step.DISTRIBUTE)
        || !freesSomething
        || common.size() > 2
        || !Lists.all(loops, state::allows)) {
      return null;
    }
    List<ScheduledStmt> hottest = ScheduledStmt.hottest(state.stmts());
    List<ScheduleTree.Strip> strips = new ArrayList<>();
    SearchState inside = state;
    for (ScopLoop loop : loops) {
      boolean isLong = chooser.of(hottest.get(0), state) == loop;
      int size =
          isLong
              ? options.tileSize() * (common.size() == 1 ? LONE_STRIP : INNER_STRIP)
              : OUTER_STRIP_ITERATIONS;
      ScheduleTree.Strip strip =
          new ScheduleTree.Strip(
              ScheduleTree.Kind.EXPANSION, Hyperplane.along(loop, state.stmts()), size, List.of());
      // The long strip goes outside, so that its part of the other arrays stays in the cache.
      strips.add(isLong ? strips.size() : 0, strip);
      inside = inside.inside(strip);
    }
    List<ScheduleTree> body = arrange(inside);
    for (ScheduleTree.Strip strip : strips) {
      body = List.of(new ScheduleTree.Strip(strip.kind(), strip.plane(), strip.size(), body));
    }
    return body.get(0);
  }
}
