package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.vector.LoadStoreOps;
import dev.stride.core.dialect.vector.Transfer;
import dev.stride.core.dialect.vector.TransferOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simplifies the bases and the bounds of accesses, and forwards vectors through tensors. */
final class VectorAccessPatterns {
  /** The most writes that one operation looks past. */
  private static final int MAX_WRITES = 64;

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              VectorPatterns.ACCESSES,
              VectorAccessPatterns::skipCast,
              LoadStoreOps.LOAD,
              LoadStoreOps.STORE,
              LoadStoreOps.MASKED_LOAD,
              LoadStoreOps.MASKED_STORE,
              TransferOps.READ,
              TransferOps.WRITE),
          RewritePattern.of(
              VectorPatterns.ACCESSES,
              VectorAccessPatterns::markInBounds,
              TransferOps.READ,
              TransferOps.WRITE),
          RewritePattern.of(
              VectorPatterns.MASKS,
              VectorAccessPatterns::dropFullMask,
              TransferOps.READ,
              TransferOps.WRITE),
          pattern(VectorAccessPatterns::forwardWrite, TransferOps.READ),
          pattern(VectorAccessPatterns::foldWriteOfRead, TransferOps.WRITE),
          RewritePattern.of(
              VectorPatterns.ACCESSES, VectorAccessPatterns::skipOverwritten, TransferOps.WRITE));

  private VectorAccessPatterns() {}

  /** Makes a pattern for the transfers on tensors that have no mask. */
  private static RewritePattern pattern(VectorBuilder.Rule rule, OpKind kind) {
    return VectorBuilder.pattern(
        VectorPatterns.ACCESSES,
        (op, builder) ->
            Ops.value(op, "base").type() instanceof TensorType && !Transfer.of(op).hasMask()
                ? rule.apply(op, builder)
                : null,
        kind);
  }

  /** Makes an access use the source of a cast that only hides what is known of a type. */
  private static Outcome skipCast(Operation op, Rewriter rewriter) {
    int index = ((DeclaredOp) op.kind()).schema().group("base").start(op);
    Operation cast = op.operand(index).definingOp();
    boolean isCast =
        cast != null
            && (cast.kind() == ViewOps.CAST
                || (op.kind() == TransferOps.READ && cast.kind() == ReshapeOps.CAST));
    if (cast == null
        || !isCast
        || !isAsStatic((ShapedType) cast.operand(0).type(), (ShapedType) cast.result().type())) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> op.setOperand(index, cast.operand(0)));
    return Outcome.APPLIED;
  }

  private static boolean isAsStatic(ShapedType source, ShapedType result) {
    return source.isRanked()
        && IntStream.range(0, result.rank())
            .allMatch(
                at ->
                    result.shape().get(at) == ShapedType.DYNAMIC
                        || source.shape().get(at) != ShapedType.DYNAMIC)
        && !(source instanceof MemRefType memref
            && !LoadStoreOps.hasUnitStride(memref)
            && LoadStoreOps.hasUnitStride((MemRefType) result));
  }

  private static boolean isKnownInBounds(Transfer transfer, int at) {
    int dimension = transfer.dimensions().get(at);
    long start = Values.integer(transfer.indices().get(dimension)).orElse(-1);
    long size = transfer.baseType().shape().get(dimension);
    MultiVectorType vector = VectorTypes.of(transfer.vector());
    return start >= 0
        && size != ShapedType.DYNAMIC
        && !vector.scalable().get(at)
        && vector.shape().get(at) <= size - start;
  }

  /** As in mlir-opt, a broadcast dimension counts as in bounds once all others are. */
  private static Outcome markInBounds(Operation op, Rewriter rewriter) {
    Transfer transfer = Transfer.of(op);
    List<Integer> dimensions = transfer.dimensions();
    IntPredicate isBroadcast = at -> dimensions.get(at) == Transfer.BROADCAST;
    IntPredicate holds =
        at ->
            transfer.inBounds().get(at) || (!isBroadcast.test(at) && isKnownInBounds(transfer, at));
    boolean all = IntStream.range(0, dimensions.size()).allMatch(isBroadcast.or(holds));
    List<Boolean> known = Lists.tabulate(dimensions.size(), at -> all || holds.test(at));
    if (known.equals(transfer.inBounds()) || !transfer.isElementwise()) {
      return Outcome.NO_MATCH;
    }
    Attribute bits = new ArrayAttribute(Lists.map(known, IntegerAttribute::of));
    rewriter.modify(op, () -> Ops.set(op, Transfer.IN_BOUNDS, bits));
    return Outcome.APPLIED;
  }

  private static Outcome dropFullMask(Operation op, Rewriter rewriter) {
    if (Ops.values(op, "mask").stream().noneMatch(mask -> VectorMaskPatterns.isAll(mask, true))) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> Ops.setOperands(op, "mask", List.of()));
    return Outcome.APPLIED;
  }

  private static @Nullable Transfer transferOf(Value value, OpKind kind) {
    Operation op = Values.definedBy(value, kind);
    return op == null ? null : Transfer.of(op);
  }

  /** Returns true if each lane of the two belongs to the same subscripts, and none is masked. */
  private static boolean haveSameSlice(Transfer left, Transfer right) {
    return !left.hasMask()
        && !right.hasMask()
        && left.indices().equals(right.indices())
        && left.dimensions().equals(right.dimensions())
        && left.vector().type().equals(right.vector().type());
  }

  private static boolean isInBounds(Transfer transfer) {
    return !transfer.inBounds().contains(false);
  }

  /** Returns true if constant indices keep two transfers apart in some dimension. */
  private static boolean areDisjoint(Transfer left, Transfer right) {
    List<Long> leftSizes = left.sizes();
    List<Long> rightSizes = right.sizes();
    for (int at = 0; leftSizes != null && rightSizes != null && at < leftSizes.size(); at++) {
      long first = Values.integer(left.indices().get(at)).orElse(-1);
      long second = Values.integer(right.indices().get(at)).orElse(-1);
      if (first >= 0
          && second >= 0
          && (second - first >= leftSizes.get(at) || first - second >= rightSizes.get(at))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Value forwardWrite(Operation op, VectorBuilder builder) {
    Transfer read = Transfer.of(op);
    Transfer write = transferOf(read.base(), TransferOps.WRITE);
    for (int step = 0; write != null && step < MAX_WRITES; step++) {
      builder.budget().tick();
      if (haveSameSlice(read, write) && (isInBounds(write) || isInBounds(read))) {
        return write.vector();
      }
      write = areDisjoint(read, write) ? transferOf(write.base(), TransferOps.WRITE) : null;
    }
    return null;
  }

  /** Folds the write of what was read from the same place, or from all of a tensor to all. */
  private static @Nullable Value foldWriteOfRead(Operation op, VectorBuilder builder) {
    Transfer write = Transfer.of(op);
    Transfer read = transferOf(write.vector(), TransferOps.READ);
    if (read == null || !haveSameSlice(read, write)) {
      return null;
    }
    boolean copiesAll =
        read.base().type().equals(write.base().type())
            && write.baseType().shape().equals(write.sizes())
            && Lists.all(write.indices(), index -> Values.is(index, 0));
    return copiesAll || read.base() == write.base() ? read.base() : null;
  }

  /** Takes a write out of a chain if a later one replaces all of it before anything reads. */
  private static Outcome skipOverwritten(Operation op, Rewriter rewriter) {
    Transfer write = Transfer.of(op);
    Operation later = op;
    for (int step = 0; step < MAX_WRITES; step++) {
      rewriter.context().budget().tick();
      Transfer earlier = transferOf(later.operand(1), TransferOps.WRITE);
      if (earlier != null && haveSameSlice(write, earlier)) {
        Operation user = later;
        rewriter.modify(user, () -> user.setOperand(1, earlier.base()));
        return Outcome.APPLIED;
      } else if (earlier == null || !earlier.op().result().hasOneUse()) {
        break;
      }
      later = earlier.op();
    }
    return Outcome.NO_MATCH;
  }
}
