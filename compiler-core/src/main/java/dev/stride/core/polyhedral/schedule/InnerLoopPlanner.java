package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Annotates each innermost loop with what the back end cannot know: which elements may stay in
 * registers, and whether it is parallel. If only one iteration prevents that, the loop's index set
 * is split around it.
 *
 * <pre>
 * before: for (j = 0; j &lt; n; j++) A[j] = min(A[j], A[k] + B[j]);
 * after:  for (j &lt; k) ...; for (j == k) ...; for (j &gt; k) ...;
 * </pre>
 */
final class InnerLoopPlanner {
  private static final int MAX_BOUND_BITS = 62;

  private final Space space;
  private final CoalescedScalars scalars;
  private final SchedulerOptions options;
  private final PolynomialBounds valueBounds;
  private final Set<Origin> split = new LinkedHashSet<>();
  private final Set<Origin> promoted = new LinkedHashSet<>();
  private boolean promotesInNest;

  InnerLoopPlanner(
      Space space,
      CoalescedScalars scalars,
      SchedulerOptions options,
      PolynomialBounds valueBounds) {
    this.space = space;
    this.scalars = scalars;
    this.options = options;
    this.valueBounds = valueBounds;
  }

  /** Returns an access in each loop that has been split. */
  Set<Origin> split() {
    return split;
  }

  /** Returns the stores that go to an element in a register. */
  Set<Origin> promoted() {
    return promoted;
  }

  /**
   * Returns true if this alone pays for a second version. One store less in a lone loop does not.
   */
  boolean gains() {
    return promotesInNest || !split.isEmpty();
  }

  List<Ast> refine(List<Ast> nodes) {
    return Lists.flatMap(nodes, node -> refine(node));
  }

  private List<Ast> refine(Ast node) {
    if (node instanceof Ast.If guard) {
      return List.of(
          new Ast.If(guard.condition(), refine(guard.body()), refine(guard.otherwise())));
    } else if (node instanceof Ast.For loop) {
      valueBounds.enter(loop.depth(), loop.first(), loop.last());
      return hasLoop(loop.body()) ? List.of(loop.withBody(refine(loop.body()))) : innermost(loop);
    }
    return List.of(node);
  }

  private static boolean hasLoop(List<Ast> nodes) {
    return Lists.any(
        nodes,
        node ->
            node instanceof Ast.If guard
                ? hasLoop(guard.body()) || hasLoop(guard.otherwise())
                : node instanceof Ast.For || node instanceof MicroKernel);
  }

  /**
   * Returns true if a loop only chooses among guarded bodies, of which the same one runs in each
   * iteration.
   */
  private boolean canUnswitch(Ast.For loop) {
    Variable counter = new Symbol.Counter(loop.depth());
    List<Constraint> earlier = new ArrayList<>();
    for (Ast node : loop.body()) {
      if (!(node instanceof Ast.If guard)
          || !guard.otherwise().isEmpty()
          || guard.condition().sides().anyMatch(side -> QuasiAffine.mentions(side, counter))
          || !space
              .where(PresburgerSet.of(loop.range()), guard.condition().and(Constraint.any(earlier)))
              .disjuncts()
              .isEmpty()) {
        return false;
      }
      earlier.add(guard.condition());
    }
    return earlier.size() > 1 && loop.threads() == null;
  }

  private List<Ast> innermost(Ast.For loop) {
    if (canUnswitch(loop)) {
      return loop.body().stream()
          .map(Ast.If.class::cast)
          .<Ast>map(
              guard ->
                  new Ast.If(guard.condition(), innermost(loop.withBody(guard.body())), List.of()))
          .toList();
    }
    ScheduledAccesses elements = new ScheduledAccesses(loop, space, scalars);
    Ast.Annotation whole = describe(elements);
    if (!whole.isParallel() && options.allows(SchedulerOptions.Step.SPLIT)) {
      for (ScheduledAccesses.Element fixed : elements.all()) {
        List<Ast> parts =
            (elements.canPromote(fixed) && !fixed.isWritten())
                ? elements
                    .overlapping(fixed)
                    .findFirst()
                    .flatMap(moving -> elements.crossing(fixed, moving))
                    .map(point -> splitAt(loop, point))
                    .orElse(List.of())
                : List.of();
        if (!parts.isEmpty()) {
          split.add(fixed.accesses().get(0).origin());
          return parts;
        }
      }
    }
    whole.promoted().stream()
        .flatMap(promoted -> promoted.accesses().stream())
        .filter(MemoryAccess::writes)
        .forEach(access -> promoted.add(access.origin()));
    promotesInNest |=
        loop.depth() > 0
            && Lists.any(
                whole.promoted(), promoted -> Lists.any(promoted.accesses(), MemoryAccess::writes));
    return List.of(loop.annotated(whole));
  }

  private Ast.Annotation describe(ScheduledAccesses elements) {
    List<Ast.Promoted> promoted = new ArrayList<>();
    List<ScheduledAccesses.Element> rest = new ArrayList<>();
    for (ScheduledAccesses.Element element : elements.all()) {
      if (options.allows(SchedulerOptions.Step.SCALARS)
          && elements.canPromote(element)
          && elements.overlapping(element).findAny().isEmpty()) {
        promoted.add(new Ast.Promoted(element.instance(), element.accesses()));
      } else {
        rest.add(element);
      }
    }
    // In a parallel loop LLVM looks for no dependences, and may gather strided accesses past one
    // within an iteration.
    return new Ast.Annotation(
        Lists.all(rest, elements::isContiguous) && !elements.carriesDependence(rest), promoted);
  }

  /**
   * Splits a loop before and after one iteration. Returns nothing unless both sides are parallel.
   */
  private List<Ast> splitAt(Ast.For loop, Polynomial point) {
    if (!valueBounds.of(point).fits(MAX_BOUND_BITS, true)) {
      return List.of();
    }
    List<Ast.For> parts = new ArrayList<>();
    Polynomial past = QuasiAffine.counter(loop.depth()).minus(point);
    for (int side = -1; side <= 1; side++) {
      Constraint here =
          side == 0
              ? Constraint.test(past, Constraint.Sign.ZERO)
              : Constraint.atLeast(side < 0 ? past.negate() : past, Polynomial.of(1));
      List<BasicSet> ranges = space.where(PresburgerSet.of(loop.range()), here).disjuncts();
      if (!ranges.isEmpty()) {
        Polynomial first =
            side < 0
                ? loop.first()
                : QuasiAffine.minMax(true, List.of(loop.first(), point.plus(side)));
        Polynomial last =
            side > 0
                ? loop.last()
                : QuasiAffine.minMax(false, List.of(loop.last(), point.plus(side)));
        Ast.For part =
            new Ast.For(
                loop.depth(),
                first,
                last,
                true,
                ranges.size() == 1 ? ranges.get(0) : loop.range(),
                loop.segments(),
                loop.body(),
                null,
                null);
        parts.add(
            side == 0
                ? part
                : part.annotated(describe(new ScheduledAccesses(part, space, scalars))));
      }
    }
    return Lists.any(parts, part -> part.annotation() != null && !part.isParallel())
        ? List.of()
        : List.copyOf(parts);
  }
}
