package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the condition under which a load may be executed before its region.
 *
 * <p>Memory that is known to exist needs none. Any other load is safe if the original code is sure
 * to execute it. That needs a point in its domain, and everything that the model assumes of the
 * code which runs earlier, or an assertion could fail first. The guard may only use earlier loads.
 */
final class LoadGuards {
  private final DetectedScop detected;
  private final ScopRegion region;
  private final ScopMapping mapping;
  private final DomainBuilder domains;
  private final Space space;
  private final InvalidContext invalid;
  private final AliasChecks aliases;
  private final List<Assumption> others;
  private final Numbering<Operation> order = new Numbering<>();
  private final Map<Value, Integer> stages = new HashMap<>();

  /** {@code others} are the assumptions that {@code invalid} does not hold. */
  LoadGuards(
      DetectedScop detected,
      ScopMapping mapping,
      DomainBuilder domains,
      Space space,
      InvalidContext invalid,
      AliasChecks aliases,
      List<Assumption> others) {
    this.detected = detected;
    this.region = detected.region();
    this.mapping = mapping;
    this.domains = domains;
    this.space = space;
    this.invalid = invalid;
    this.aliases = aliases;
    this.others = others;
    for (Block block :
        domains.inSourceOrder(null).flatMap(body -> body.blocks().stream()).toList()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        order.numberOf(op);
      }
    }
  }

  /** Returns how to execute a load's first instance early, or throws a {@link RejectReason}. */
  Inspection.Load guard(Operation load) {
    AffineValue address = detected.operandOf(load).address();
    Polynomial offset = QuasiAffine.withCounters(address.polynomial(), level -> Polynomial.ZERO);
    Value base = requireNonNull(address.base());
    Constraint guard =
        region.context().dereferenceability.isDereferenceable(load)
            ? Constraint.of(true)
            : executes(load, QuasiAffine.varies(address.polynomial()));
    if (guard == null
        || stageOf(base) >= order.numberOf(load)
        || !isKnownAt(load, guard)
        || !isKnownAt(load, Constraint.test(offset, Constraint.Sign.ZERO))) {
      throw new RejectReason(
          RejectReason.Reason.VARIANT_LOAD,
          load,
          "%s gives an address or a bound, but may not be safe to load before the loops; load it into a variable there",
          load.result());
    }
    return new Inspection.Load(base, offset, guard);
  }

  private @Nullable Constraint executes(Operation load, boolean needsFirstIteration) {
    ScopRegion subregion = requireNonNull(detected.bodyOf(load.block())).subregion();
    if ((subregion != null && !subregion.alwaysRuns(load.block()))
        || !load.operand(0)
            .type()
            .equals(PointerType.in(region.context().layout.addressSpace('A')))) {
      return null;
    }
    PresburgerSet domain = domains.at(load).points();
    PresburgerSet atOnce = parametersOf(domain.intersectEach(firstIteration(load, load)), load);
    boolean isFirst =
        needsFirstIteration
            || parametersOf(domain, load).subtract(atOnce, space.steps()).isEmpty(space.steps());
    // If the load waits for a later iteration, all of its loops may run before it.
    Predicate<Operation> isEarlier =
        op ->
            order.numberOf(op) <= order.numberOf(load)
                || (!isFirst
                    && !firstIteration(op, load).equals(space.everything())
                    && !region.context().dominates(load.block(), op.block()));
    Constraint unchanged =
        aliases.keepInvariants(
            op ->
                isEarlier.test(op)
                    || (!isFirst && !firstIteration(op, load).equals(space.everything())),
            op -> op != load && isEarlier.test(op));
    if (unchanged == null
        || !hasKnownPath(
            load,
            isFirst
                ? isEarlier
                : op ->
                    isEarlier.test(op) || !firstIteration(op, load).equals(space.everything()))) {
      return null;
    }
    PresburgerSet runs = isFirst ? atOnce : parametersOf(domain, load);
    List<Constraint> parts = new ArrayList<>(List.of(space.constraint(runs), unchanged));
    for (InvalidContext.Exclusion each : invalid.exclusions()) {
      Operation op = mapping.operationOf(each.culprit());
      Loop loop = region.loopOf(op.block());
      boolean endsLater =
          each.kind() == Assumption.Kind.BOUNDED_LOOPS
              && requireNonNull(loop).contains(region.loopOf(load.block()));
      if (isEarlier.test(op) && !endsLater) {
        PresburgerSet points =
            isFirst ? each.points().intersectEach(firstIteration(op, load)) : each.points();
        invalid
            .parametersOf(points)
            .forEach(
                set ->
                    parts.add(
                        space
                            .constraint(
                                PresburgerSet.of(set).projectOutApprox(later(load), space.steps()))
                            .not()));
      }
    }
    for (Assumption each : others) {
      boolean isEquality = each.kind() == Assumption.Kind.INVARIANT_LOAD;
      if (isEquality
          ? isKnownAt(load, each.condition())
          : isEarlier.test(mapping.operationOf(each.origin()))) {
        parts.add(each.condition());
      }
    }
    invalid.exclude(
        Assumption.Kind.INVARIANT_LOAD,
        mapping.originOf(load),
        PresburgerSet.of(space.everything()).subtract(runs, space.steps()));
    return new PolynomialBounds(Map.of()).simplify(Constraint.all(parts));
  }

  /** Returns the points at which each loop around both operations is in its first iteration. */
  private BasicSet firstIteration(Operation op, Operation load) {
    BasicSet first = space.everything();
    for (Loop loop = region.loopOf(op.block()); loop != null; loop = region.parentOf(loop)) {
      if (loop.contains(region.loopOf(load.block()))) {
        first = first.addEquality(Row.variable(space.counter(region.depthOf(loop) - 1)));
      }
    }
    return first;
  }

  /** Later parameters only bound the load's own loops, so any value of them leads to the load. */
  private PresburgerSet parametersOf(PresburgerSet points, Operation load) {
    return points
        .projectOut(later(load).or(space::isCounter), space.steps())
        .coalesce(space.steps());
  }

  private boolean hasKnownPath(Operation load, Predicate<Operation> isEarlier) {
    return detected.bodies().stream()
        .filter(body -> isEarlier.test(body.last().terminator()))
        .flatMap(body -> body.edges().stream())
        .allMatch(edge -> isKnownAt(load, edge.condition()));
  }

  private IntPredicate later(Operation load) {
    return dimension ->
        dimension < space.parameters().size()
            && stageOf(space.parameters().get(dimension)) >= order.numberOf(load);
  }

  private boolean isKnownAt(Operation load, Constraint condition) {
    return condition
        .sides()
        .flatMap(QuasiAffine::symbols)
        .allMatch(variable -> stageOf(variable) < order.numberOf(load));
  }

  /** Returns the position of the last load that a variable is computed from, or -1. */
  private int stageOf(Variable variable) {
    if (!(variable instanceof Symbol.Parameter parameter)) {
      return variable.operands().stream()
          .flatMap(QuasiAffine::symbols)
          .mapToInt(this::stageOf)
          .max()
          .orElse(-1);
    }
    Preload preload = region.context().preloadOf(parameter);
    return preload == null
        ? stageOf(region.context().valueOf(parameter))
        : Math.max(
            order.numberOf(preload.load()),
            preload.minus() == null ? -1 : order.numberOf(preload.minus()));
  }

  private int stageOf(Value value) {
    Value leader = region.defines(value) ? detected.invariants().leaderOf(value) : value;
    if (!region.defines(leader)) {
      return -1;
    }
    Integer stage = stages.get(leader);
    if (stage == null) {
      Operation op = ((OpResult) leader).owner();
      stage =
          detected.invariants().isInvariantLoad(op)
              ? order.numberOf(op)
              : op.hasTrait(Trait.PHI)
                  ? -1
                  : op.operands().stream()
                      .mapToInt(each -> stageOf(detected.invariants().leaderOf(each)))
                      .max()
                      .orElse(-1);
      stages.put(leader, stage);
    }
    return stage;
  }
}
