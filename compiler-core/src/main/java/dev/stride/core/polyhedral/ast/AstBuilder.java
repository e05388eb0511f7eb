package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generates the loops that scan a schedule, like {@code isl_ast_build}. The bounds of a loop cover
 * all its statements, and each statement tests what its loops do not imply.
 */
public final class AstBuilder {
  /** Says that the counter of a loop around a statement might not fit in 64 bits. */
  public static final class CounterOverflow extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient ScopStmt statement;

    CounterOverflow(ScopStmt statement) {
      super(null, null, false, false);
      this.statement = statement;
    }
  }

  private static final int MAX_COUNTER_BITS = 63;

  private final Space space;
  private final WorkLimit steps;
  private final PolynomialBounds valueBounds;

  public AstBuilder(Space space, PolynomialBounds valueBounds) {
    this.space = space;
    this.steps = space.steps();
    this.valueBounds = valueBounds;
  }

  /** Returns the loops, or throws {@link CounterOverflow} if a counter might not fit. */
  public List<Ast> build(List<Schedule> schedule) {
    return build(schedule, 0, space.everything());
  }

  private List<Ast> build(List<Schedule> schedule, int depth, BasicSet known) {
    List<Ast> nodes = new ArrayList<>();
    for (Schedule each : schedule) {
      List<BasicSet> parts =
          each.leaves()
              .flatMap(leaf -> leaf.domain().disjuncts().stream())
              .distinct()
              .filter(part -> !part.intersect(known).isEmpty(steps))
              .toList();
      if (parts.isEmpty()) {
        continue;
      }
      if (each instanceof Schedule.Band band) {
        nodes.addAll(guardedLoop(band, parts, depth, known));
      } else if (each instanceof Schedule.Isolate isolate) {
        nodes.addAll(choose(isolate, depth, known));
      } else {
        nodes.addAll(run((Schedule.Leaf) each, parts, known));
      }
    }
    return nodes;
  }

  private static List<Ast> guarded(Constraint condition, List<Ast> nodes) {
    return condition.equals(Constraint.of(true))
        ? nodes
        : List.of(new Ast.If(condition, nodes, List.of()));
  }

  private List<Ast> choose(Schedule.Isolate isolate, int depth, BasicSet known) {
    BasicSet condition = isolate.condition().gist(known, steps);
    Constraint test = space.constraint(condition);
    if (test.equals(Constraint.of(false))) {
      return build(isolate.general(), depth, known);
    }
    List<Ast> special = build(isolate.special(), depth, known.intersect(condition));
    return test.equals(Constraint.of(true))
        ? special
        : List.of(new Ast.If(test, special, build(isolate.general(), depth, known)));
  }

  private List<Ast> run(Schedule.Leaf leaf, List<BasicSet> parts, BasicSet known) {
    PresburgerSet domain = new PresburgerSet(parts);
    Constraint condition =
        PresburgerSet.of(known).subtract(domain, steps).isEmpty(steps)
            ? Constraint.of(true)
            : space.constraint(
                new PresburgerSet(Lists.map(parts, part -> part.gist(known, steps))));
    return guarded(condition, List.copyOf(leaf.runs()));
  }

  private List<Ast> guardedLoop(
      Schedule.Band band, List<BasicSet> parts, int depth, BasicSet outer) {
    LoopBounds bounds = new LoopBounds(space, depth, parts, outer, band.isDense());
    Polynomial first = requireNarrow(bounds.first(), band);
    Polynomial last = requireNarrow(bounds.last(), band);
    Ast.For loop =
        new Ast.For(
            depth,
            first,
            last,
            mayBeEmpty(first, last, outer.intersect(bounds.guard())),
            bounds.known(),
            bounds.segments(band),
            List.of(),
            null,
            band.threads());
    valueBounds.enter(loop.depth(), loop.first(), loop.last());
    return guarded(
        space.constraint(bounds.guard()),
        List.of(loop.withBody(build(band.body(), depth + 1, bounds.known()))));
  }

  /** A minimum or maximum counts as maybe empty: it multiplies the cases, and a guard is cheap. */
  private boolean mayBeEmpty(Polynomial first, Polynomial last, BasicSet known) {
    return first.hasVariable(Symbol.MinMax.class::isInstance)
        || last.hasVariable(Symbol.MinMax.class::isInstance)
        || !space
            .where(PresburgerSet.of(known), Constraint.atLeast(first, last.plus(1)))
            .disjuncts()
            .isEmpty();
  }

  private Polynomial requireNarrow(@Nullable Polynomial bound, Schedule band) {
    if (bound == null || !valueBounds.of(bound).fits(MAX_COUNTER_BITS, true)) {
      throw new CounterOverflow(band.leaves().findFirst().orElseThrow().runs().get(0).statement());
    }
    return bound;
  }
}
