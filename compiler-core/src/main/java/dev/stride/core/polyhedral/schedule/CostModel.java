package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Estimates the cycles of a loop nest, for a core with the target's vector registers that issues
 * three operations a cycle. The estimates only have to rank the orders of one nest.
 */
final class CostModel {
  /** LLVM fully unrolls a loop with at most this many iterations. */
  static final int FULL_UNROLL_TRIPS = 8;

  /** A change must bring the cost below this share of the old one. */
  static final double CLEAR_GAIN = 0.9;

  private static final double ISSUE_WIDTH = 3;

  private static final int RESERVED_REGISTERS = 4;
  private static final int FLOAT_LATENCY = 4;
  private static final int RELOAD_LATENCY = 4;
  private static final int CACHE_MISS = 6;
  private static final int LOOP_START = 12;

  private final List<ScheduledStmt> body;
  private final ScheduledStmt first;
  private final int inner;
  private final ScopLoop loop;
  private final SearchState state;
  private final List<ArrayReference> references;

  /** Models a loop as the innermost one. The other loops that are still open count as jammed. */
  CostModel(SearchState state, ScopLoop loop) {
    this.state = state;
    this.loop = loop;
    this.body = state.stmts();
    this.first = body.get(0);
    this.inner = first.levelOf(loop);
    this.references = body.stream().flatMap(stmt -> stmt.references.stream()).distinct().toList();
  }

  /** Returns the total cost of a sequence of trees. */
  static double of(List<ScheduleTree> nests, SearchState state) {
    return nests.stream().mapToDouble(nest -> of(nest, state.at(nest))).sum();
  }

  private static double of(ScheduleTree nest, SearchState state) {
    if (nest instanceof ScheduleTree.Jam jam) {
      return jam.stmts().get(0).instances
          * new CostModel(state, jam.inner()).perInstance(jam.outer(), jam.skew(), true);
    } else if (nest instanceof ScheduleTree.Band band) {
      Map<Boolean, List<ScheduleTree>> parts =
          band.body().stream().collect(Collectors.partitioningBy(CostModel::isUnrolled));
      List<ScheduleTree> nested = requireNonNull(parts.get(false));
      return of(nested, state.inside(band.loop()))
          + ofInline(requireNonNull(parts.get(true)), state, band.loop(), nested.isEmpty());
    }
    return nest instanceof ScheduleTree.Strip strip ? of(strip.body(), state.inside(strip)) : 0;
  }

  private static boolean isUnrolled(ScheduleTree nest) {
    return nest instanceof ScheduleTree.Leaf
        || (nest instanceof ScheduleTree.Band band
            && Lists.all(band.stmts(), stmt -> stmt.tripCount(band.loop()) <= FULL_UNROLL_TRIPS)
            && Lists.all(band.body(), CostModel::isUnrolled));
  }

  private static double ofInline(
      List<ScheduleTree> nests, SearchState state, ScopLoop loop, boolean isInnermost) {
    double sum = 0;
    for (List<ScheduledStmt> body :
        ScheduleTree.stmtsOf(nests).stream()
            .collect(
                Collectors.groupingBy(each -> each.loops, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      ScheduledStmt first = body.get(0);
      List<ScheduleTree.Unroll> copies =
          state.openLoops(first).stream()
              .filter(each -> each != loop)
              .map(each -> new ScheduleTree.Unroll(each, first.tripCount(each)))
              .toList();
      sum +=
          first.instances
              * new CostModel(state.among(body), loop).perInstance(copies, 0, isInnermost);
    }
    return sum;
  }

  /** Returns the cost of one instance of each statement. */
  double perInstance(List<ScheduleTree.Unroll> jam, int skew, boolean isInnermost) {
    int copies = product(jam, level -> true);
    double latency = latency(jam, skew);
    int lanes = (isInnermost && skew == 0 && latency == 0) ? lanes() : 1;
    int work = copies * body.stream().mapToInt(each -> each.cost().operations()).sum();
    int registers = 0;
    for (ArrayReference reference : references) {
      int elements = product(jam, reference::movesWith);
      if (reference.movesWith(inner)) {
        work += reference.writes() ? 2 * elements : elements;
      } else if (!reference.writes()) {
        registers += elements;
      }
    }
    double issue =
        (work + Math.max(0, registers + RESERVED_REGISTERS - state.target().vectorRegisters()))
            / ISSUE_WIDTH
            / lanes;
    double start = (double) (LOOP_START + registers) / state.tripCount(first, loop);
    return (Math.max(issue, latency) + CACHE_MISS * linesMissed(jam) + start) / copies;
  }

  private int product(List<ScheduleTree.Unroll> jam, IntPredicate counts) {
    int product = 1;
    for (ScheduleTree.Unroll each : jam) {
      product *= counts.test(first.levelOf(each.loop())) ? each.factor() : 1;
    }
    return product;
  }

  /** Returns the vector width in elements, or 1 if the loop cannot be vectorised. */
  private int lanes() {
    int widest = 1;
    for (ArrayReference reference : references) {
      if (reference.along(inner).compareTo(ArrayReference.Stride.UNIT) > 0) {
        return 1;
      }
      widest = Math.max(widest, reference.bytes());
    }
    return Lists.all(body, each -> each.cost().isStraight())
        ? Math.max(1, state.target().vectorBytes() / widest)
        : 1;
  }

  boolean isVectorisable() {
    return lanes() > 1 && !hasRecurrence();
  }

  boolean hasRecurrence() {
    return Lists.any(state.edges(), edge -> edge.isFlow() && edge.mayCarry(loop));
  }

  /** Returns how long an iteration waits for the last. Copies that write one element queue up. */
  private double latency(List<ScheduleTree.Unroll> jam, int skew) {
    double longest = 0;
    for (DependenceEdge edge : state.edges()) {
      if (edge.isFlow() && edge.mayCarry(loop)) {
        for (ArrayReference written : edge.source.references) {
          if (written.writes() && written.storage().equals(edge.dependence.storage())) {
            int step = edge.source.cost().hasFloats() ? FLOAT_LATENCY : 1;
            int chain =
                written.movesWith(inner)
                    ? RELOAD_LATENCY + step * Math.min(4, edge.source.cost().operations())
                    : step;
            longest =
                Math.max(
                    longest,
                    chain * (skew > 0 ? 1 : product(jam, level -> !written.movesWith(level))));
          }
        }
      }
    }
    return longest;
  }

  /** Returns the cache misses of an iteration. The lines of a short loop stay in the cache. */
  private double linesMissed(List<ScheduleTree.Unroll> jam) {
    Map<List<Object>, Integer> lines = new HashMap<>();
    for (ArrayReference reference : references) {
      if (reference.along(inner) == ArrayReference.Stride.FAR
          && first.tripCount(loop) > FULL_UNROLL_TRIPS) {
        lines.put(
            reference.stream(),
            product(jam, level -> reference.along(level) == ArrayReference.Stride.FAR));
      }
    }
    return lines.values().stream().mapToInt(count -> count).sum();
  }
}
