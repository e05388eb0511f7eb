package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Simplifies memref allocations and accesses. */
final class MemRefPatterns {
  /** What MLIR has as folds, which every greedy pass applies. */
  static final List<RewritePattern> FOLDS =
      List.of(
          new RewritePattern(
              "skip-cast",
              Dialect.join(
                  AffineAccessOps.ALL,
                  List.of(
                      AccessOps.LOAD,
                      AccessOps.STORE,
                      AccessOps.PREFETCH,
                      AccessOps.COPY,
                      AllocationOps.DEALLOC,
                      ViewOps.VIEW)),
              MemRefPatterns::skipCasts),
          RewritePattern.of(
              "constant-global", MemRefPatterns::loadFromConstant, AffineAccessOps.LOAD));

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "unread-memory",
              MemRefPatterns::eraseUnread,
              AllocationOps.ALLOC,
              AllocationOps.ALLOCA),
          RewritePattern.of(
              "constant-sizes",
              MemRefPatterns::useConstantSizes,
              AllocationOps.ALLOC,
              AllocationOps.ALLOCA,
              ViewOps.VIEW),
          RewritePattern.of("idle-copy", MemRefPatterns::eraseNoOpCopy, AccessOps.COPY));

  private MemRefPatterns() {}

  /** Makes an access use the source of a {@code memref.cast}, whose type may be more static. */
  private static Outcome skipCasts(Operation op, Rewriter rewriter) {
    boolean isCopy = op.kind() == AccessOps.COPY;
    int first =
        isCopy || op.kind() == ViewOps.VIEW
            ? 0
            : ((DeclaredOp) op.kind()).schema().group("memref").start(op);
    for (int index = first; index <= (isCopy ? 1 : first); index++) {
      Operation cast = Values.definedBy(op.operand(index), ViewOps.CAST);
      int operand = index;
      if (cast != null
          && MemRefType.of(cast.operand(0)).isRanked()
          && (op.kind() != ViewOps.VIEW || MemRefType.of(cast.operand(0)).layout() == null)
          && (!isCopy
              || MemRefType.of(cast.operand(0))
                  .hasShapeCompatibleWith(MemRefType.of(op.operand(1 - index))))) {
        rewriter.modify(op, () -> op.setOperand(operand, cast.operand(0)));
        return Outcome.APPLIED;
      }
    }
    return Outcome.NO_MATCH;
  }

  /** Erases an allocation that is only stored to and freed, together with those users. */
  private static Outcome eraseUnread(Operation op, Rewriter rewriter) {
    List<Operation> users = new ArrayList<>();
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      rewriter.context().budget().tick();
      if (use.owner().kind() != AllocationOps.DEALLOC
          && (use.owner().kind() != AccessOps.STORE || use.operandNumber() == 0)) {
        return Outcome.NO_MATCH;
      }
      users.add(use.owner());
    }
    users.forEach(rewriter::erase);
    rewriter.erase(op);
    return Outcome.APPLIED;
  }

  /** Folds constant sizes into the result type, and casts the result back to the old type. */
  private static Outcome useConstantSizes(Operation op, Rewriter rewriter) {
    MemRefType type = MemRefType.of(op.result());
    Iterator<Value> sizes = Ops.values(op, "sizes").iterator();
    List<Value> kept = new ArrayList<>();
    List<Long> shape = new ArrayList<>(type.shape());
    for (int dimension = 0; dimension < shape.size(); dimension++) {
      Value size = shape.get(dimension) == ShapedType.DYNAMIC ? sizes.next() : null;
      if (size != null && Values.integer(size).orElse(-1) >= 0) {
        shape.set(dimension, Values.integer(size).orElseThrow());
      } else if (size != null) {
        kept.add(size);
      }
    }
    return shape.equals(type.shape())
        ? Outcome.NO_MATCH
        : ViewPatterns.narrow(
            op,
            type.withShape(List.copyOf(shape), type.layout()),
            copy -> Ops.setOperands(copy, "sizes", kept),
            rewriter);
  }

  /** Erases a copy of a memref onto itself, or of no elements. */
  private static Outcome eraseNoOpCopy(Operation op, Rewriter rewriter) {
    if (op.operand(0) != op.operand(1)
        && op.operands().stream().noneMatch(side -> MemRefType.of(side).shape().contains(0L))) {
      return Outcome.NO_MATCH;
    }
    rewriter.erase(op);
    return Outcome.APPLIED;
  }

  /** Folds a load of a known element of a constant global. */
  private static Outcome loadFromConstant(Operation op, Rewriter rewriter) {
    Operation address = Values.definedBy(op.operand(0), AllocationOps.GET_GLOBAL);
    Operation global =
        address == null ? null : rewriter.symbols().resolve(address, Ops.get(address, "name"));
    if (global == null
        || !Ops.has(global, "constant")
        || !(Ops.find(global, "initial_value") instanceof DenseElements elements)
        || !TypeConstraint.INTEGER_OR_INDEX
            .test()
            .or(TypeConstraint.FLOAT.test())
            .test(op.result().type())
        || elements.numbers().size() == 0) {
      return Outcome.NO_MATCH;
    }
    long index = 0;
    int rank = elements.isSplat() ? 0 : elements.shaped().rank();
    for (int dimension = 0; dimension < rank; dimension++) {
      long size = elements.shaped().shape().get(dimension);
      if (!(Ops.map(op, "map").result(dimension) instanceof AffineExpression.Literal subscript)
          || subscript.value() < 0
          || subscript.value() >= size) {
        return Outcome.NO_MATCH;
      }
      index = index * size + subscript.value();
    }
    rewriter.replaceOp(op, RegionEdits.constant(op, elements.get((int) index), rewriter));
    return Outcome.APPLIED;
  }
}
