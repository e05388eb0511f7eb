package dev.stride.core.transform.postupdate;

import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.ConstantPool;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state that {@link LoopPostUpdate} and {@link SequentialPostUpdate} share in a function. */
final class PostUpdateContext {
  static final String GROUPS = "loop-groups";
  static final String RUNS = "runs";
  static final String CONVERTED = "converted";
  static final String REMOVED = "address-ops-removed";
  static final String ITER_ARGS_REMOVED = "carried-removed";

  final PassContext context;
  final Rewriter rewriter;
  final OffsetAffinator affinator;
  final ConstantPool constants;

  /** The candidates that are still plain, in program order, each with the best reason so far. */
  private final Map<Candidate, Refusal> pending = new LinkedHashMap<>();

  private final List<Value> released = new ArrayList<>();

  PostUpdateContext(PassContext context) {
    this.context = context;
    this.rewriter = context.rewriter();
    this.affinator = new OffsetAffinator(context.ir().budget());
    this.constants = new ConstantPool(rewriter);
  }

  void addCandidate(Candidate candidate) {
    pending.put(
        candidate,
        candidate.info().offset() == VectorAccess.Offset.AMOUNT
            ? Refusal.OTHER_AMOUNT
            : Refusal.SHORT_RUN);
  }

  boolean isPending(Candidate candidate) {
    return pending.containsKey(candidate);
  }

  void refuse(Candidate candidate, Refusal refusal) {
    pending.replace(candidate, refusal);
  }

  /** Returns why an access cannot take a step, or null if it can. */
  static @Nullable Refusal checkStep(
      Candidate candidate, @Nullable Polynomial step, ValueAvailability avail) {
    if (step == null || step.isZero()) {
      return step == null ? Refusal.INEXACT_STEP : Refusal.ZERO_STEP;
    } else if (!candidate.canHold(step)) {
      return Refusal.STEP_RANGE;
    }
    return avail.isAvailable(step, candidate.op()) ? null : Refusal.UNAVAILABLE_STEP;
  }

  /** Reports and counts a conversion. It must be called before the access is changed. */
  void markConverted(Candidate candidate, String how) {
    context.applied(
        candidate.op(), CONVERTED, "this %s now takes its address from " + how, candidate.op());
    context.count(CONVERTED, 1);
    pending.remove(candidate);
    release(candidate.op());
  }

  /** Records that the operands of an operation are about to lose a use. */
  void release(Operation op) {
    released.addAll(op.operands());
  }

  /** Erases the address arithmetic that is now dead, and reports the candidates that stay plain. */
  void finish() {
    while (!released.isEmpty()) {
      Operation op = released.remove(released.size() - 1).definingOp();
      if (op != null && op.isAttached() && !op.hasUses() && isPure(op)) {
        erase(op);
      }
    }
    pending.forEach(
        (candidate, refusal) ->
            context.declined(
                candidate.op(),
                refusal.code(),
                "this %s stays plain: " + refusal.reason,
                candidate.op()));
  }

  /** Returns true if an op only computes values. A load does not, so it stays even if unused. */
  static boolean isPure(Operation op) {
    return op.regions().isEmpty()
        && !op.hasTrait(Trait.TERMINATOR)
        && op.kind().effects(op) == Effect.NONE;
  }

  void erase(Operation op) {
    context.count(REMOVED, op.kind().constantValue(op) == null ? 1 : 0);
    release(op);
    rewriter.erase(op);
  }
}
