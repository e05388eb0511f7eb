package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineComposition;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.gpu.AsyncOps;
import dev.stride.core.dialect.gpu.GpuMemoryOps;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Forwards the only store of an allocation to its only load, and erases allocations that are never
 * read.
 *
 * <pre>
 * before: %a = memref.alloca(); affine.store %v, %a[%i]; %x = affine.load %a[%i]; return %x
 * after:  return %v
 * </pre>
 */
final class AllocationRemoval {
  static final List<RewritePattern> PATTERNS =
      List.of(
          RewritePattern.of("forwarded", AllocationRemoval::forward, AllocationOps.ALLOCA),
          RewritePattern.of(
              "unread-memory",
              AllocationRemoval::eraseUnread,
              AllocationOps.ALLOCA,
              AllocationOps.ALLOC,
              GpuMemoryOps.ALLOC,
              AllocaOp.KIND));

  /** Each writes or frees the first operand after its tokens. */
  private static final Set<OpKind> DEVICE_WRITERS =
      Set.of(GpuMemoryOps.DEALLOC, GpuMemoryOps.MEMSET, GpuMemoryOps.MEMCPY, EnzymeDialect.MEMCPY);

  private AllocationRemoval() {}

  private static boolean isStoreInto(OpOperand use) {
    return Accesses.isPlainAddress(use) && use.owner().numResults() == 0;
  }

  private static Outcome forward(Operation op, Rewriter rewriter) {
    List<OpOperand> uses = op.result().uses();
    if (uses.size() != 2
        || !uses.stream().allMatch(Accesses::isPlainAddress)
        || isStoreInto(uses.get(0)) == isStoreInto(uses.get(1))) {
      return Outcome.NO_MATCH;
    }
    Operation store = uses.get(isStoreInto(uses.get(0)) ? 0 : 1).owner();
    Operation load = uses.get(isStoreInto(uses.get(0)) ? 1 : 0).owner();
    if (!Dominance.properlyDominates(store, load)
        || !subscriptsOf(store).equals(subscriptsOf(load))) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(load, store.operand(0));
    return Outcome.APPLIED;
  }

  /** Returns a key that is equal for equal subscripts, with constant operands folded. */
  private static List<Object> subscriptsOf(Operation access) {
    AffineValueMap subscripts = requireNonNull(Accesses.subscripts(access));
    AffineMap map = AffineComposition.withConstants(subscripts);
    List<Object> parts = new ArrayList<>(map.results());
    for (AffineExpression result : map.results()) {
      result.forEachInput(input -> parts.add(subscripts.operands().get(map.positionOf(input))));
    }
    return parts;
  }

  private static Outcome eraseUnread(Operation op, Rewriter rewriter) {
    List<OpOperand> uses = op.result(0).uses();
    if (!Lists.all(uses, AllocationRemoval::onlyWrites)) {
      return Outcome.NO_MATCH;
    }
    uses.forEach(use -> erase(use.owner(), rewriter));
    erase(op, rewriter);
    return Outcome.APPLIED;
  }

  private static boolean onlyWrites(OpOperand use) {
    Operation user = use.owner();
    if (DEVICE_WRITERS.contains(user.kind())) {
      return use.operandNumber() == AsyncOps.dependencies(user).size();
    }
    return isStoreInto(use)
        || (user.kind() == AccessOps.COPY && use.operandNumber() == 1)
        || user.kind() == AllocationOps.DEALLOC
        || user.hasTrait(Trait.LIFETIME_MARKER);
  }

  /** An operation of a device leaves a {@code gpu.wait} behind, if it orders other work. */
  private static void erase(Operation op, Rewriter rewriter) {
    if (op.kind() == GpuMemoryOps.ALLOC || DEVICE_WRITERS.contains(op.kind())) {
      List<Value> token = Ops.values(op, AsyncOps.TOKEN);
      if (!token.isEmpty() || !AsyncOps.dependencies(op).isEmpty()) {
        OperationState state =
            GpuMemoryOps.WAIT
                .newState(rewriter.context())
                .operands(AsyncOps.DEPENDENCIES, AsyncOps.dependencies(op));
        Operation wait =
            OpBuilder.arith(rewriter)
                .before(op)
                .create(state.types(AsyncOps.TOKEN, Values.types(token)));
        token.forEach(each -> rewriter.replaceAllUses(each, wait.result()));
      }
    }
    rewriter.erase(op);
  }
}
