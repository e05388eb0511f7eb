package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an access can be hoisted into an earlier if. Each block is scanned once, so its
 * accesses must be queried in order.
 */
final class HoistSafety {
  /** The state of the scan of one block. */
  private static final class Scan {
    @Nullable Operation last;

    /** The last operation with effects, which no access may pass. */
    @Nullable Operation barrier;
  }

  private final Map<Block, Scan> scans = new HashMap<>();

  /** Returns why the access and its chain of GEPs and casts cannot be hoisted, or null. */
  Outcome.@Nullable Declined obstacle(Operation access, List<Operation> chain, Operation ifOp) {
    String start = "the pointer of this %s is made in an arm of an %s, but it cannot move there: ";
    if (access.block() != ifOp.block()) {
      return new Outcome.Declined(
          "other-block", start + "it is in another block", List.of(access, ifOp));
    }
    Value late = lateOperand(access, chain, ifOp);
    if (late != null) {
      return new Outcome.Declined(
          "late-operand", start + "%s is defined later", List.of(access, ifOp, late));
    }
    Operation barrier = barrierBefore(access);
    if (barrier != null && ifOp.isBeforeInBlock(barrier)) {
      return new Outcome.Declined(
          "effect-between",
          start + "a %s between them touches memory or may not return",
          List.of(access, ifOp, barrier));
    }
    return yieldsSymbols(ifOp)
        ? new Outcome.Declined(
            "affine-symbol",
            start + "its results would no longer be symbols",
            List.of(access, ifOp))
        : null;
  }

  /** Records that an access has moved into an if, so that no later access may pass that if. */
  void noteEffectsIn(Operation ifOp) {
    requireNonNull(scans.get(ifOp.block())).barrier = ifOp;
  }

  private static @Nullable Value lateOperand(
      Operation access, List<Operation> chain, Operation ifOp) {
    List<Value> operands = access.operands();
    operands.remove(AccessedAddress.indexIn(access));
    chain.forEach(step -> operands.addAll(step.operands(1, step.numOperands())));
    return operands.stream()
        .filter(operand -> !Dominance.dominates(operand, ifOp))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Operation barrierBefore(Operation access) {
    Scan scan = scans.computeIfAbsent(access.block(), key -> new Scan());
    Operation op = scan.last == null ? access.block().front() : scan.last.nextNode();
    for (; op != null && op != access; op = op.nextNode()) {
      access.block().parent().context().budget().tick();
      if (op.kind().effects(op) != Effect.NONE) {
        scan.barrier = op;
      }
      scan.last = op;
    }
    return scan.barrier;
  }

  /** Returns true for a nested {@code affine.if}, which yields symbols only while it is pure. */
  private static boolean yieldsSymbols(Operation ifOp) {
    return ifOp.kind() == AffineDialect.IF
        && !ifOp.parentOp().hasTrait(Trait.AFFINE_SCOPE)
        && ifOp.kind().effects(ifOp) == Effect.NONE
        && ifOp.results().stream().anyMatch(result -> result.type() == IndexType.INDEX);
  }
}
