package dev.stride.core.analysis.schedule;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Distributes and permutes the loops of a nest, from the outermost inwards. Each statement wishes
 * for one loop as its innermost, and that is put off for as long as another may come next.
 *
 * <pre>
 * before: for (i) for (j) { C[i][j] = 0; for (k) C[i][j] += A[i][k] * B[k][j]; }
 * after:  for (i) for (j) C[i][j] = 0;
 *         for (i) for (k) for (j) C[i][j] += A[i][k] * B[k][j];
 * </pre>
 */
final class Arranging {
  /**
   * A change that moves scalars into memory has to do more, since what was one loop no longer
   * overlaps.
   */
  private static final double GAIN_FOR_CELLS = 0.6;

  /** The iterations of a strip for cells, in tiles: alone, and as the inner of two. */
  private static final int LONE_STRIP = 16;

  private static final int INNER_STRIP = 4;
  private static final int OUTER_STRIP_ITERATIONS = 8;

  private final Settings settings;
  private final Jamming jamming;
  private final Obstacles obstacles;
  private final Wishes wishes;

  Arranging(Settings settings, Obstacles obstacles) {
    this.settings = settings;
    this.jamming = new Jamming(settings);
    this.obstacles = obstacles;
    this.wishes = new Wishes(settings);
  }

  /** The order of the source. */
  static List<Nest> original(Position position) {
    List<Nest> nests = new ArrayList<>();
    for (List<Member> group : Distribution.bySource(position)) {
      List<Loop> open = position.openLoops(group.get(0));
      nests.add(
          open.isEmpty()
              ? new Nest.Run(group.get(0))
              : new Nest.Sweep(open.get(0), original(position.among(group).inside(open.get(0)))));
    }
    return nests;
  }

  /** The better of a nest of the source and its rearrangement, each with its best jams. */
  List<Nest> improve(Nest nest, Position position) {
    List<Nest> kept = jamming.apply(List.of(nest), position);
    List<Nest> arranged = jamming.apply(arrange(position), position);
    return (!settings.mustGain()
            || Costs.of(arranged, position) < Costs.CLEAR_GAIN * Costs.of(kept, position))
        ? arranged
        : kept;
  }

  private List<Nest> arrange(Position position) {
    List<List<Member>> groups =
        settings.allows(Settings.Step.DISTRIBUTE)
            ? Distribution.joined(
                Distribution.finest(position), (first, second) -> areAlike(first, second, position))
            : Distribution.bySource(position);
    return groups.stream().map(group -> nestOf(position.among(group))).toList();
  }

  /** Neighbours in one body stay together unless that holds one of them back. */
  private boolean areAlike(List<Member> first, List<Member> second, Position position) {
    List<Member> both = Stream.concat(first.stream(), second.stream()).toList();
    Member sample = both.get(0);
    if (position.openLoops(sample).isEmpty()
        || !both.stream().allMatch(each -> each.loops.equals(sample.loops))) {
      return false;
    }
    Loop wish = wishes.of(sample, position);
    return both.stream().allMatch(each -> wishes.of(each, position) == wish)
        && Stream.of(first, second, both)
                .map(group -> Wishes.asInnermost(wish, position.among(group)).isVectorisable())
                .distinct()
                .count()
            == 1;
  }

  private Nest nestOf(Position position) {
    List<Loop> common = position.commonLoops();
    if (common.isEmpty()) {
      return new Nest.Run(position.members().get(0));
    }
    Loop next = next(common, position);
    Nest plain = new Nest.Sweep(next, arrange(position.inside(next)));
    Nest opened = opened(common, position);
    double gain =
        plain.nodes().anyMatch(Nest.Strip.class::isInstance) ? Costs.CLEAR_GAIN : GAIN_FOR_CELLS;
    return (opened != null
            && (!settings.mustGain() || costOf(opened, position) < gain * costOf(plain, position)))
        ? opened
        : plain;
  }

  private double costOf(Nest nest, Position position) {
    return Costs.of(jamming.apply(List.of(nest), position), position);
  }

  /**
   * Of the loops that may come next, one that nobody wishes for, with the longest strides. The
   * first may always come.
   */
  private Loop next(List<Loop> common, Position position) {
    List<Member> heaviest = Member.heaviest(position.members());
    Predicate<Loop> isWished =
        loop -> heaviest.stream().anyMatch(each -> wishes.of(each, position) == loop);
    Loop next =
        common.stream()
            .filter(loop -> settings.allows(Settings.Step.PERMUTE) && !isWished.test(loop))
            .sorted(Comparator.comparingInt(loop -> -farness(loop, heaviest)))
            .filter(position::allows)
            .findFirst()
            .orElse(common.get(0));
    heaviest.stream()
        .filter(each -> wishes.of(each, position) == next && position.openLoops(each).size() > 1)
        .forEach(each -> obstacles.noteHeldOut(each, next, position));
    return next;
  }

  private static int farness(Loop loop, List<Member> members) {
    int sum = 0;
    for (Member member : members) {
      for (Reference reference : member.references) {
        // A stride with more parameters steps over more dimensions.
        Polynomial step = reference.offset().cofactorOf(new Symbol.Counter(member.levelOf(loop)));
        sum +=
            reference.along(member.levelOf(loop)) == Reference.Stride.FAR
                ? 1 + (int) step.variables().count()
                : 0;
      }
    }
    return sum;
  }

  /**
   * Frees statements that only private slots tie together, as in {@code s = 0; for (k) s += ...;
   * C[j] = s}. Within a strip of the loops around, each iteration has its own cell.
   */
  private @Nullable Nest opened(List<Loop> common, Position position) {
    List<Loop> loops =
        common.stream().filter(loop -> !position.strips().containsKey(loop)).toList();
    boolean freesSomething =
        position.ties().stream()
            .anyMatch(
                tie ->
                    tie.users().stream().anyMatch(user -> user.loops.size() > tie.loops().size())
                        && tie.loops().stream()
                            .allMatch(
                                loop -> position.fixed().contains(loop) || common.contains(loop)));
    if (!settings.allows(Settings.Step.DISTRIBUTE)
        || !freesSomething
        || common.size() > 2
        || !loops.stream().allMatch(position::allows)) {
      return null;
    }
    List<Member> heaviest = Member.heaviest(position.members());
    List<Nest.Strip> strips = new ArrayList<>();
    Position inside = position;
    for (Loop loop : loops) {
      boolean isLong = wishes.of(heaviest.get(0), position) == loop;
      int size =
          isLong
              ? settings.tileSize() * (common.size() == 1 ? LONE_STRIP : INNER_STRIP)
              : OUTER_STRIP_ITERATIONS;
      Nest.Strip strip =
          new Nest.Strip(Nest.Purpose.CELLS, Axis.along(loop, position.members()), size, List.of());
      // The long one goes outside, so that its part of the other arrays stays in the cache.
      strips.add(isLong ? strips.size() : 0, strip);
      inside = inside.inside(strip);
    }
    List<Nest> body = arrange(inside);
    for (Nest.Strip strip : strips) {
      body = List.of(new Nest.Strip(strip.purpose(), strip.axis(), strip.size(), body));
    }
    return body.get(0);
  }
}
