package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the accesses directly in one {@code scf.for} take their addresses from new iter_args.
 *
 * <pre>
 * before: scf.for %i = 32 to %n step 64 { %v = pto.vlds %buffer[%i] }
 * after:  scf.for ... iter_args(%p = addptr(%buffer, 32)) { %v, %q = pto.vlds %p[64]; yield %q }
 * </pre>
 */
final class LoopPostUpdate {
  /** Accesses with equal keys have the same address in each iteration, and so share a pointer. */
  private record Key(
      Value base,
      @Nullable ExtendedValue offset,
      boolean displaces,
      Polynomial step,
      long unitBytes) {}

  /** Accesses that share a pointer, whose first value is {@code start} plus some elements. */
  private record Group(Value start, Polynomial elements, List<Candidate> members) {}

  private final Operation loop;
  private final PostUpdateContext conversion;
  private final ValueAvailability placement;
  private final LoopStrides motions;
  private final Map<Key, Group> groups = new LinkedHashMap<>();

  private LoopPostUpdate(Operation loop, PostUpdateContext conversion) {
    this.loop = loop;
    this.conversion = conversion;
    this.placement = new ValueAvailability(loop.body().entry(), conversion);
    this.motions = new LoopStrides(loop, conversion, placement);
  }

  static void run(Operation loop, List<Candidate> candidates, PostUpdateContext conversion) {
    LoopPostUpdate path = new LoopPostUpdate(loop, conversion);
    for (Candidate candidate : candidates) {
      Refusal refusal = path.consider(candidate);
      if (refusal != null) {
        conversion.refuse(candidate, refusal);
      }
    }
    path.groups.forEach(path::convert);
    if (!path.groups.isEmpty()) {
      DeadIterArgs.remove(loop, conversion);
    }
  }

  private @Nullable Refusal consider(Candidate candidate) {
    LoopStrides.Path base = motions.of(candidate.base());
    LoopStrides.Motion offset = motions.of(candidate.displacement(conversion.affinator));
    if (base == null || offset == null) {
      return Refusal.UNKNOWN_STEP;
    }
    Polynomial step = stepOf(candidate, base.elements().change(), offset.change());
    Polynomial first = candidate.inElements(offset.first());
    Refusal refusal =
        isAmount(candidate)
            ? checkAmount(candidate, base.elements().change())
            : PostUpdateContext.obstacle(candidate, step, placement);
    if (refusal != null || step == null || first == null) {
      return refusal != null ? refusal : Refusal.INEXACT_START;
    }
    groups
        .computeIfAbsent(
            new Key(
                candidate.base(),
                candidate.operand(),
                candidate.row().offset().displaces(),
                step,
                candidate.unitBytes()),
            key -> new Group(base.start(), base.elements().first().plus(first), new ArrayList<>()))
        .members
        .add(candidate);
    return null;
  }

  private static boolean isAmount(Candidate candidate) {
    return candidate.row().offset() == VectorAccess.Offset.AMOUNT;
  }

  /** Returns the step. Its symbols are expanded only if the access cannot hold it otherwise. */
  private @Nullable Polynomial stepOf(Candidate candidate, Polynomial ofBase, Polynomial ofOffset) {
    Polynomial step = candidate.step(ofBase, ofOffset);
    return (step != null && candidate.canHold(step))
        ? step
        : candidate.step(opened(ofBase), opened(ofOffset));
  }

  private Polynomial opened(Polynomial amount) {
    return amount.isLinear()
        ? amount.substitute(symbol -> conversion.affinator.of((ExtendedValue) symbol))
        : amount;
  }

  private @Nullable Refusal checkAmount(Candidate candidate, Polynomial change) {
    Polynomial amount = conversion.affinator.of(requireNonNull(candidate.operand()));
    return !opened(change).equals(amount)
        ? Refusal.OTHER_AMOUNT
        : amount.isZero() ? Refusal.ZERO_STEP : null;
  }

  /** Gives each member the incoming pointer, because chaining them would move the later ones. */
  private void convert(Key key, Group group) {
    Candidate first = group.members.get(0);
    Value step =
        isAmount(first)
            ? requireNonNull(key.offset).value()
            : placement.emit(
                key.step,
                first.row().offset().type(),
                placement.isInvariant(key.step) ? loop : first.op());
    Value initial = placement.advanced(placement.at(group.start, loop), group.elements, loop);
    Context ir = conversion.context.ir();
    Value pointer = loop.body().entry().addArgument(ir, initial.type());
    Value next = pointer;
    for (Candidate member : group.members) {
      conversion.take(member, "a pointer that its loop carries");
      next = member.convert(pointer, step, conversion.rewriter);
    }
    loop.addOperand(initial);
    loop.addResult(ir, initial.type());
    loop.body().entry().terminator().addOperand(next);
    conversion.context.count(PostUpdateContext.GROUPS, 1);
  }
}
