package dev.stride.core.analysis.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Estimates cycles, for a core with 16 vector registers of 16 bytes that issues three operations a
 * cycle. The figures only have to rank the orders of one nest.
 */
final class Costs {
  /** LLVM unrolls a loop with so few iterations. */
  static final int TINY = 8;

  /** What a change has to bring the cost down to. */
  static final double CLEAR_GAIN = 0.9;

  private static final double ISSUE_WIDTH = 3;
  private static final int VECTOR_BYTES = 16;
  private static final int FREE_REGISTERS = 12;
  private static final int FLOAT_LATENCY = 4;
  private static final int RELOAD_LATENCY = 4;
  private static final int CACHE_MISS = 6;
  private static final int LOOP_START = 12;

  private final List<Member> body;
  private final Member first;
  private final int inner;
  private final Loop loop;
  private final Position position;
  private final List<Reference> references;

  /**
   * Of a loop as the innermost one around the members of a position. Those of its other loops that
   * are open there are jammed.
   */
  Costs(Position position, Loop loop) {
    this.position = position;
    this.loop = loop;
    this.body = position.members();
    this.first = body.get(0);
    this.inner = first.levelOf(loop);
    this.references =
        body.stream().flatMap(member -> member.references.stream()).distinct().toList();
  }

  /** Of whole trees. */
  static double of(List<Nest> nests, Position position) {
    return nests.stream().mapToDouble(nest -> of(nest, position.at(nest))).sum();
  }

  private static double of(Nest nest, Position position) {
    if (nest instanceof Nest.Jam jam) {
      return jam.members().get(0).weight
          * new Costs(position, jam.inner()).perInstance(jam.outer(), jam.skew(), true);
    } else if (nest instanceof Nest.Sweep sweep) {
      Map<Boolean, List<Nest>> parts =
          sweep.body().stream().collect(Collectors.partitioningBy(Costs::isUnrolled));
      List<Nest> nested = requireNonNull(parts.get(false));
      return of(nested, position.inside(sweep.loop()))
          + ofInline(requireNonNull(parts.get(true)), position, sweep.loop(), nested.isEmpty());
    }
    return nest instanceof Nest.Strip strip ? of(strip.body(), position.inside(strip)) : 0;
  }

  private static boolean isUnrolled(Nest nest) {
    return nest instanceof Nest.Run
        || (nest instanceof Nest.Sweep sweep
            && sweep.members().stream().allMatch(member -> member.extent(sweep.loop()) <= TINY)
            && sweep.body().stream().allMatch(Costs::isUnrolled));
  }

  private static double ofInline(
      List<Nest> nests, Position position, Loop loop, boolean isInnermost) {
    double sum = 0;
    for (List<Member> body :
        Nest.membersOf(nests).stream()
            .collect(
                Collectors.groupingBy(each -> each.loops, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      Member first = body.get(0);
      List<Nest.Unrolled> copies =
          position.openLoops(first).stream()
              .filter(each -> each != loop)
              .map(each -> new Nest.Unrolled(each, first.extent(each)))
              .toList();
      sum +=
          first.weight * new Costs(position.among(body), loop).perInstance(copies, 0, isInnermost);
    }
    return sum;
  }

  /** For one instance of each member. */
  double perInstance(List<Nest.Unrolled> jam, int skew, boolean isInnermost) {
    int copies = product(jam, level -> true);
    double latency = latency(jam, skew);
    int lanes = (isInnermost && skew == 0 && latency == 0) ? lanes() : 1;
    int work = copies * body.stream().mapToInt(Member::operations).sum();
    int registers = 0;
    for (Reference reference : references) {
      int elements = product(jam, reference::movesWith);
      if (reference.movesWith(inner)) {
        work += reference.writes() ? 2 * elements : elements;
      } else if (!reference.writes()) {
        registers += elements;
      }
    }
    double issue = (work + Math.max(0, registers - FREE_REGISTERS)) / ISSUE_WIDTH / lanes;
    double start = (double) (LOOP_START + registers) / position.extent(first, loop);
    return (Math.max(issue, latency) + CACHE_MISS * linesMissed(jam) + start) / copies;
  }

  private int product(List<Nest.Unrolled> jam, IntPredicate counts) {
    int product = 1;
    for (Nest.Unrolled each : jam) {
      product *= counts.test(first.levelOf(each.loop())) ? each.factor() : 1;
    }
    return product;
  }

  /** 1 unless it can be vectorised. */
  private int lanes() {
    int widest = 1;
    for (Reference reference : references) {
      if (reference.along(inner).compareTo(Reference.Stride.UNIT) > 0) {
        return 1;
      }
      widest = Math.max(widest, reference.bytes());
    }
    return body.stream().allMatch(Member::isStraight) ? Math.max(1, VECTOR_BYTES / widest) : 1;
  }

  boolean isVectorisable() {
    return lanes() > 1 && !hasRecurrence();
  }

  boolean hasRecurrence() {
    return position.links().stream().anyMatch(link -> link.isFlow() && link.crosses(loop));
  }

  /**
   * How long an iteration waits for the one before. Copies that write the same element wait in a
   * row.
   */
  private double latency(List<Nest.Unrolled> jam, int skew) {
    double longest = 0;
    for (Link link : position.links()) {
      if (link.isFlow() && link.crosses(loop)) {
        for (Reference written : link.source.references) {
          if (written.writes() && written.storage().equals(link.conflict.storage())) {
            int step = link.source.hasFloats() ? FLOAT_LATENCY : 1;
            int chain =
                written.movesWith(inner)
                    ? RELOAD_LATENCY + step * Math.min(4, link.source.operations())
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

  /** Lines that a short loop has touched are still there when it comes round again. */
  private double linesMissed(List<Nest.Unrolled> jam) {
    Map<List<Object>, Integer> lines = new HashMap<>();
    for (Reference reference : references) {
      if (reference.along(inner) == Reference.Stride.FAR && first.extent(loop) > TINY) {
        lines.put(
            reference.stream(),
            product(jam, level -> reference.along(level) == Reference.Stride.FAR));
      }
    }
    return lines.values().stream().mapToInt(count -> count).sum();
  }
}
