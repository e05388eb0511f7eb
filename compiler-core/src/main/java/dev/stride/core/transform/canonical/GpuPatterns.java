package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.gpu.AsyncOps;
import dev.stride.core.dialect.gpu.CollectiveOps;
import dev.stride.core.dialect.gpu.GpuMemoryOps;
import dev.stride.core.dialect.gpu.LaunchOps;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Simplifies launches, synchronization and the operations on a device's memory. */
final class GpuPatterns {
  private static final String SYNCHRONIZATION = "synchronization";

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("constant-sizes", GpuPatterns::foldUnitSizes, LaunchOps.LAUNCH),
          RewritePattern.of("constant-sizes", GpuPatterns::forwardSize, GpuMemoryOps.ALLOC),
          RewritePattern.of(
              "skip-cast", GpuPatterns::skipCasts, GpuMemoryOps.MEMCPY, GpuMemoryOps.MEMSET),
          RewritePattern.of("unread-memory", GpuPatterns::eraseUnreadCopy, GpuMemoryOps.MEMCPY),
          RewritePattern.of(SYNCHRONIZATION, GpuPatterns::simplifyWait, GpuMemoryOps.WAIT),
          RewritePattern.of(SYNCHRONIZATION, GpuPatterns::eraseRepeated, CollectiveOps.BARRIER),
          RewritePattern.of(
              SYNCHRONIZATION,
              GpuPatterns::markUniform,
              CollectiveOps.ALL_REDUCE,
              CollectiveOps.SUBGROUP_REDUCE));

  private GpuPatterns() {}

  /** Along an axis of size 1, the id of a block or a thread is 0. */
  private static Outcome foldUnitSizes(Operation op, Rewriter rewriter) {
    List<Value> sizes = LaunchOps.gridAndBlockSizes(op);
    Block entry = op.body().entry();
    Value zero = null;
    for (int at = 0; at < sizes.size(); at++) {
      BlockArgument id = entry.arguments().get(at);
      if (id.hasUses() && Values.is(sizes.get(at), 1)) {
        zero = zero == null ? RegionEdits.index(requireNonNull(entry.front()), 0, rewriter) : zero;
        rewriter.replaceAllUses(id, zero);
      }
    }
    return zero == null ? Outcome.NO_MATCH : Outcome.APPLIED;
  }

  /** Replaces a {@code memref.dim} of an allocation by the size that it was given. */
  private static Outcome forwardSize(Operation op, Rewriter rewriter) {
    List<Long> shape = MemRefType.of(op.result()).shape();
    List<Operation> queries = new ArrayList<>();
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      rewriter.context().budget().tick();
      Operation user = use.owner();
      long at = user.kind() == ShapeOps.DIM ? Values.integer(user.operand(1)).orElse(-1) : -1;
      if (at >= 0 && at < shape.size() && shape.get((int) at) == ShapedType.DYNAMIC) {
        queries.add(user);
      }
    }
    for (Operation query : queries) {
      int at = (int) Values.integer(query.operand(1)).orElseThrow();
      int before = Collections.frequency(shape.subList(0, at), ShapedType.DYNAMIC);
      rewriter.replaceOp(query, Ops.values(op, "sizes").get(before));
    }
    return queries.isEmpty() ? Outcome.NO_MATCH : Outcome.APPLIED;
  }

  /** Uses the source of a {@code memref.cast}, unless the sides would then differ in shape. */
  private static Outcome skipCasts(Operation op, Rewriter rewriter) {
    int first = AsyncOps.dependencies(op).size();
    List<Value> sides = op.operands(first, first + (op.kind() == GpuMemoryOps.MEMCPY ? 2 : 1));
    for (int at = 0; at < sides.size(); at++) {
      Operation cast = Values.definedBy(sides.get(at), ViewOps.CAST);
      MemRefType source = cast == null ? null : MemRefType.of(cast.operand(0));
      if (cast != null
          && requireNonNull(source).isRanked()
          && source.hasShapeCompatibleWith(MemRefType.of(sides.get(sides.size() - 1 - at)))) {
        int operand = first + at;
        rewriter.modify(op, () -> op.setOperand(operand, cast.operand(0)));
        return Outcome.APPLIED;
      }
    }
    return Outcome.NO_MATCH;
  }

  /** Erases a copy to fresh memory that is otherwise only freed. Its token is what it waits for. */
  private static Outcome eraseUnreadCopy(Operation op, Rewriter rewriter) {
    List<Value> dependencies = AsyncOps.dependencies(op);
    if (!(Ops.value(op, "dst") instanceof OpResult target)
        || !AllocationOpInterface.of(target).isFresh()
        || dependencies.size() != op.numResults()) {
      return Outcome.NO_MATCH;
    }
    for (OpOperand use = target.firstUse(); use != null; use = use.nextUse()) {
      rewriter.context().budget().tick();
      OpKind user = use.owner().kind();
      if (use.owner() != op && user != GpuMemoryOps.DEALLOC && user != AllocationOps.DEALLOC) {
        return Outcome.NO_MATCH;
      }
    }
    rewriter.replaceOp(op, dependencies);
    return Outcome.APPLIED;
  }

  /** Drops the tokens that stand for no work, and erases a wait that adds nothing. */
  private static Outcome simplifyWait(Operation op, Rewriter rewriter) {
    List<Value> kept = op.operands();
    kept.removeIf(GpuPatterns::isIdle);
    if (kept.size() < op.numOperands()) {
      rewriter.modify(op, () -> op.setOperands(kept));
    } else if (AsyncOps.isAsync(op) ? !op.hasUses() : kept.isEmpty()) {
      rewriter.erase(op);
    } else if (AsyncOps.isAsync(op) && kept.size() == 1 && kept.get(0) != op.result()) {
      rewriter.replaceOp(op, kept);
    } else {
      return Outcome.NO_MATCH;
    }
    return Outcome.APPLIED;
  }

  private static boolean isIdle(Value token) {
    Operation wait = Values.definedBy(token, GpuMemoryOps.WAIT);
    return wait != null && wait.numOperands() == 0;
  }

  private static Outcome eraseRepeated(Operation barrier, Rewriter rewriter) {
    Operation next = barrier.nextNode();
    if (next == null || next.kind() != barrier.kind()) {
      return Outcome.NO_MATCH;
    }
    rewriter.erase(barrier);
    return Outcome.APPLIED;
  }

  /** All threads of a launch run its entry block. */
  private static Outcome markUniform(Operation op, Rewriter rewriter) {
    if (Ops.has(op, CollectiveOps.UNIFORM)
        || op.parentOp().kind() != LaunchOps.LAUNCH
        || op.block().index() != 0) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> Ops.set(op, CollectiveOps.UNIFORM, UnitAttribute.UNIT));
    return Outcome.APPLIED;
  }
}
