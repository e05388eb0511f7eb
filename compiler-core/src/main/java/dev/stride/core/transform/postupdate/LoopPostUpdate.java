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
import java.util.function.Supplier;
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
  private record Group(Supplier<Value> start, Polynomial elements, List<Candidate> members) {}

  private final Operation loop;
  private final PostUpdateContext state;
  private final ValueAvailability avail;
  private final LoopStrides strides;
  private final Map<Key, Group> groups = new LinkedHashMap<>();

  private LoopPostUpdate(Operation loop, PostUpdateContext state) {
    this.loop = loop;
    this.state = state;
    this.avail = new ValueAvailability(loop.body().entry(), state);
    this.strides = new LoopStrides(loop, state, avail);
  }

  static void run(Operation loop, List<Candidate> candidates, PostUpdateContext state) {
    LoopPostUpdate converter = new LoopPostUpdate(loop, state);
    for (Candidate candidate : candidates) {
      Refusal refusal = converter.consider(candidate);
      if (refusal != null) {
        state.refuse(candidate, refusal);
      }
    }
    converter.groups.forEach(converter::convert);
    if (!converter.groups.isEmpty()) {
      DeadIterArgs.remove(loop, state);
    }
  }

  private @Nullable Refusal consider(Candidate candidate) {
    LoopStrides.PointerAddRec pointer = strides.of(candidate.base());
    LoopStrides.AddRec offset = strides.of(candidate.displacement(state.affinator));
    if (pointer == null || offset == null) {
      return Refusal.UNKNOWN_STEP;
    }
    Polynomial step = stepOf(candidate, pointer.offset().step(), offset.step());
    Polynomial first = candidate.inElements(offset.start());
    Refusal refusal =
        isAmount(candidate)
            ? checkAmount(candidate, pointer.offset().step())
            : PostUpdateContext.checkStep(candidate, step, avail);
    if (refusal != null || step == null || first == null) {
      return refusal != null ? refusal : Refusal.INEXACT_START;
    }
    groups
        .computeIfAbsent(
            new Key(
                candidate.base(),
                candidate.operand(),
                candidate.info().offset().displaces(),
                step,
                candidate.unitBytes()),
            key ->
                new Group(pointer.base(), pointer.offset().start().plus(first), new ArrayList<>()))
        .members
        .add(candidate);
    return null;
  }

  private static boolean isAmount(Candidate candidate) {
    return candidate.info().offset() == VectorAccess.Offset.AMOUNT;
  }

  /** Returns the step. Its symbols are expanded only if the access cannot hold it otherwise. */
  private @Nullable Polynomial stepOf(Candidate candidate, Polynomial ofBase, Polynomial ofOffset) {
    Polynomial step = candidate.step(ofBase, ofOffset);
    return (step != null && candidate.canHold(step))
        ? step
        : candidate.step(expand(ofBase), expand(ofOffset));
  }

  private Polynomial expand(Polynomial step) {
    return step.isLinear()
        ? step.substitute(symbol -> state.affinator.of((ExtendedValue) symbol))
        : step;
  }

  private @Nullable Refusal checkAmount(Candidate candidate, Polynomial step) {
    Polynomial amount = state.affinator.of(requireNonNull(candidate.operand()));
    return !expand(step).equals(amount)
        ? Refusal.OTHER_AMOUNT
        : amount.isZero() ? Refusal.ZERO_STEP : null;
  }

  /** Gives each member the incoming pointer, because chaining them would move the later ones. */
  private void convert(Key key, Group group) {
    Candidate first = group.members.get(0);
    Value step =
        isAmount(first)
            ? requireNonNull(key.offset).value()
            : avail.emit(
                key.step,
                first.info().offset().type(),
                avail.isInvariant(key.step) ? loop : first.op());
    Value initial = avail.emitAddPtr(group.start.get(), group.elements, loop);
    Context ir = state.context.ir();
    Value pointer = loop.body().entry().addArgument(ir, initial.type());
    Value next = pointer;
    for (Candidate member : group.members) {
      state.markConverted(member, "a pointer that its loop carries");
      next = member.convert(pointer, step, state.rewriter);
    }
    loop.addOperand(initial);
    loop.addResult(ir, initial.type());
    loop.body().entry().terminator().addOperand(next);
    state.context.count(PostUpdateContext.GROUPS, 1);
  }
}
