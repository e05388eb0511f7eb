package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Constraint;
import dev.stride.core.analysis.scop.QuasiAffine;
import dev.stride.core.analysis.scop.Rejection;
import dev.stride.core.analysis.scop.Symbol;
import dev.stride.core.ir.Block;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.Steps;
import dev.stride.core.math.set.UnionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the loops that scan a schedule. Each has bounds that cover all its statements, and each
 * statement tests what its loops do not imply.
 */
public final class AstBuilder {
  private static final int WIDEST_COUNTER = 63;

  private final Space space;
  private final Steps steps;
  private final Magnitudes magnitudes;

  public AstBuilder(Space space, Magnitudes magnitudes) {
    this.space = space;
    this.steps = space.steps();
    this.magnitudes = magnitudes;
  }

  /**
   * Gives the loops.
   *
   * @throws Rejection if a counter might not fit in 64 bits
   */
  public List<Ast> build(List<Schedule> schedule) {
    return build(schedule, 0, space.everything());
  }

  private List<Ast> build(List<Schedule> schedule, int depth, BasicSet known) {
    List<Ast> nodes = new ArrayList<>();
    for (Schedule each : schedule) {
      List<BasicSet> parts =
          each.leaves()
              .flatMap(leaf -> leaf.domain().parts().stream())
              .distinct()
              .filter(part -> !part.intersect(known).isEmpty(steps))
              .toList();
      if (parts.isEmpty()) {
        continue;
      }
      if (each instanceof Schedule.Sweep sweep) {
        nodes.addAll(guardedLoop(sweep, parts, depth, known));
      } else if (each instanceof Schedule.Choice choice) {
        nodes.addAll(choose(choice, depth, known));
      } else {
        nodes.addAll(run((Schedule.Instances) each, parts, known));
      }
    }
    return nodes;
  }

  private static List<Ast> guarded(Constraint condition, List<Ast> nodes) {
    return condition.equals(Constraint.of(true))
        ? nodes
        : List.of(new Ast.If(condition, nodes, List.of()));
  }

  private List<Ast> choose(Schedule.Choice choice, int depth, BasicSet known) {
    BasicSet condition = choice.condition().given(known, steps);
    Constraint test = space.constraint(condition);
    if (test.equals(Constraint.of(false))) {
      return build(choice.general(), depth, known);
    }
    List<Ast> special = build(choice.special(), depth, known.intersect(condition));
    return test.equals(Constraint.of(true))
        ? special
        : List.of(new Ast.If(test, special, build(choice.general(), depth, known)));
  }

  private List<Ast> run(Schedule.Instances instances, List<BasicSet> parts, BasicSet known) {
    UnionSet domain = new UnionSet(parts);
    Constraint condition =
        UnionSet.of(known).subtract(domain, steps).isEmpty(steps)
            ? Constraint.of(true)
            : space.constraint(
                new UnionSet(parts.stream().map(part -> part.given(known, steps)).toList()));
    return guarded(condition, List.copyOf(instances.runs()));
  }

  private List<Ast> guardedLoop(
      Schedule.Sweep sweep, List<BasicSet> parts, int depth, BasicSet outer) {
    int counter = space.counter(depth);
    List<BasicSet> shadows =
        parts.stream()
            .map(part -> part.projectOut(variable -> variable > counter, steps).intersect(outer))
            .distinct()
            .toList();
    Stream<Row> bounds =
        shadows.stream()
            .flatMap(each -> each.asInequalities().stream())
            .filter(row -> row.length() == counter + 1);
    BasicSet range = commonTo(shadows, bounds).given(outer, steps);
    // Only what a domain says itself: the loops inside test for themselves whether they are empty.
    Stream<Row> conditions =
        parts.stream()
            .flatMap(each -> each.asInequalities().stream())
            .filter(row -> row.length() <= counter);
    BasicSet guard = commonTo(shadows, conditions).given(outer.intersect(range), steps);
    BasicSet known = outer.intersect(guard).intersect(range);
    Polynomial first = bound(range, shadows, known, counter, 1, sweep);
    Polynomial last = bound(range, shadows, known, counter, -1, sweep);
    boolean mayBeEmpty = mayBeEmpty(first, last, outer.intersect(guard));
    magnitudes.enter(new Ast.For(depth, first, last, mayBeEmpty, known, List.of()));
    List<Ast> body = build(sweep.body(), depth + 1, known);
    return guarded(
        space.constraint(guard), List.of(new Ast.For(depth, first, last, mayBeEmpty, known, body)));
  }

  /** Each minimum and maximum would multiply the cases, and a guard costs little. */
  private boolean mayBeEmpty(Polynomial first, Polynomial last, BasicSet known) {
    return Stream.of(first, last)
            .flatMap(QuasiAffine::symbols)
            .anyMatch(Symbol.Extreme.class::isInstance)
        || !space
            .where(UnionSet.of(known), Constraint.atLeast(first, last.plus(1)))
            .parts()
            .isEmpty();
  }

  /** The set of those rows that hold in all the shadows. */
  private BasicSet commonTo(List<BasicSet> shadows, Stream<Row> rows) {
    List<Row> common =
        rows.distinct()
            .filter(
                row ->
                    shadows.stream()
                        .allMatch(
                            each -> each.inequalities().contains(row) || each.implies(row, steps)))
            .toList();
    return new BasicSet(space.dimensions(), List.of(), List.of(), common);
  }

  /**
   * The lower one for a side of 1, the upper for -1. Where each shadow has a tighter one, the
   * widest of those counts too.
   */
  private Polynomial bound(
      BasicSet range,
      List<BasicSet> shadows,
      BasicSet known,
      int counter,
      int side,
      Schedule sweep) {
    List<Polynomial> bounds = new ArrayList<>(boundsIn(range, counter, side));
    List<List<Polynomial>> own =
        shadows.size() == 1
            ? List.of(List.of())
            : shadows.stream().map(each -> ownBounds(each, known, counter, side)).toList();
    if (own.stream().noneMatch(List::isEmpty)) {
      bounds.add(
          QuasiAffine.extreme(
              side < 0, own.stream().map(each -> QuasiAffine.extreme(side > 0, each)).toList()));
    }
    Polynomial bound = bounds.isEmpty() ? null : QuasiAffine.extreme(side > 0, bounds);
    if (bound == null || !magnitudes.of(bound).fits(WIDEST_COUNTER, true)) {
      Block block =
          sweep.leaves().findFirst().orElseThrow().runs().get(0).statement().passage().entry();
      throw new Rejection(
          Rejection.Reason.TOO_COMPLEX,
          block.terminator(),
          "a counter around %s might not fit in 64 bits",
          block);
    }
    return bound;
  }

  private List<Polynomial> ownBounds(BasicSet shadow, BasicSet known, int counter, int side) {
    List<Row> rows =
        shadow.asInequalities().stream()
            .filter(row -> row.coefficient(counter).signum() == side)
            .toList();
    return boundsIn(
        new BasicSet(space.dimensions(), List.of(), List.of(), rows).given(known, steps),
        counter,
        side);
  }

  private List<Polynomial> boundsIn(BasicSet set, int counter, int side) {
    return set.asInequalities().stream()
        .filter(row -> row.coefficient(counter).signum() == side)
        .map(row -> space.bound(row, counter))
        .toList();
  }
}
