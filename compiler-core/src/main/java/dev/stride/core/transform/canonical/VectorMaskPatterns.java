package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.LoadStoreOps;
import dev.stride.core.dialect.vector.MaskOps;
import dev.stride.core.dialect.vector.Masking;
import dev.stride.core.dialect.vector.StridedSliceOps;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simplifies masks, and the operations whose masks enable all lanes or none. */
final class VectorMaskPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          pattern(VectorMaskPatterns::foldCreateMask, MaskOps.CREATE_MASK),
          pattern(VectorMaskPatterns::foldUniformMask, MaskOps.CONSTANT_MASK),
          pattern(VectorMaskPatterns::transposeMask, VectorShapeOps.TRANSPOSE),
          pattern(VectorMaskPatterns::sliceMask, StridedSliceOps.EXTRACT),
          pattern(VectorMaskPatterns::extractMask, ElementOps.EXTRACT),
          RewritePattern.of(VectorPatterns.MASKS, VectorMaskPatterns::unmask, MaskOps.MASK),
          RewritePattern.of(
              VectorPatterns.MASKS,
              VectorMaskPatterns::simplifyAccess,
              LoadStoreOps.MASKED_LOAD,
              LoadStoreOps.MASKED_STORE,
              LoadStoreOps.EXPAND_LOAD,
              LoadStoreOps.COMPRESS_STORE,
              LoadStoreOps.GATHER,
              LoadStoreOps.SCATTER));

  private VectorMaskPatterns() {}

  private static RewritePattern pattern(VectorBuilder.Rule rule, OpKind kind) {
    return VectorBuilder.pattern(VectorPatterns.MASKS, rule, kind);
  }

  static boolean isAll(Value mask, boolean bit) {
    return Values.is(mask, bit ? 1 : 0);
  }

  /** Creates a constant mask from sizes, which it clamps to their dimensions. */
  private static Value constantMask(Value model, List<Long> sizes, VectorBuilder builder) {
    List<Long> bounds = MaskOps.bounds(model);
    boolean isEmpty = !Lists.all(sizes, size -> size > 0);
    List<Long> clamped =
        Lists.tabulate(sizes.size(), at -> isEmpty ? 0 : Math.min(sizes.get(at), bounds.get(at)));
    return builder.create(
        builder
            .state(MaskOps.CONSTANT_MASK)
            .set(MaskOps.SIZES, VectorBuilder.numbers(clamped))
            .result(model.type()));
  }

  private static @Nullable Value foldCreateMask(Operation op, VectorBuilder builder) {
    List<OptionalLong> sizes = Lists.map(op.operands(), Values::integer);
    if (sizes.stream().anyMatch(size -> size.orElse(1) <= 0)) {
      return constantMask(op.result(), Collections.nCopies(sizes.size(), 0L), builder);
    }
    return VectorTypes.isScalable(op.result()) || !Lists.all(sizes, OptionalLong::isPresent)
        ? null
        : constantMask(op.result(), Lists.map(sizes, OptionalLong::orElseThrow), builder);
  }

  private static Value uniform(Type type, boolean bit, VectorBuilder builder) {
    IntegerAttribute number = IntegerAttribute.of(bit);
    return builder.constant(
        VectorTypes.isVector(type) ? DenseElements.of(type, List.of(number)) : number);
  }

  private static @Nullable Value foldUniformMask(Operation op, VectorBuilder builder) {
    List<Long> sizes = Ops.numbers(op, MaskOps.SIZES);
    boolean isFull = sizes.equals(MaskOps.bounds(op.result()));
    return isFull || sizes.contains(0L) ? uniform(op.result().type(), isFull, builder) : null;
  }

  private static @Nullable List<Long> constantSizes(Value mask) {
    Operation op = Values.definedBy(mask, MaskOps.CONSTANT_MASK);
    return op == null || VectorTypes.isScalable(mask) || VectorTypes.rank(mask) == 0
        ? null
        : Ops.numbers(op, MaskOps.SIZES);
  }

  private static @Nullable Value transposeMask(Operation op, VectorBuilder builder) {
    List<Long> permutation = Ops.numbers(op, "permutation");
    List<Long> sizes = constantSizes(op.operand(0));
    Operation created = Values.definedBy(op.operand(0), MaskOps.CREATE_MASK);
    if (sizes != null && !VectorTypes.isScalable(op.result())) {
      return constantMask(
          op.result(), Lists.map(permutation, at -> sizes.get(at.intValue())), builder);
    }
    return created == null || permutation.isEmpty()
        ? null
        : builder.create(
            builder
                .state(MaskOps.CREATE_MASK)
                .operands("sizes", Lists.map(permutation, at -> created.operand(at.intValue())))
                .result(op.result().type()));
  }

  private static @Nullable Value sliceMask(Operation op, VectorBuilder builder) {
    List<Long> sizes = constantSizes(op.operand(0));
    List<Long> offsets = StridedSliceOps.offsets(op);
    return sizes == null
        ? null
        : constantMask(
            op.result(),
            Lists.tabulate(sizes.size(), at -> sizes.get(at) - offsets.get(at)),
            builder);
  }

  private static @Nullable Value extractMask(Operation op, VectorBuilder builder) {
    List<Long> sizes = constantSizes(op.operand(0));
    List<Long> position = ElementOps.POSITION.numbers(op);
    if (sizes == null || !Lists.all(position, index -> index >= 0)) {
      return null;
    }
    boolean isSet =
        IntStream.range(0, position.size()).allMatch(at -> position.get(at) < sizes.get(at));
    return isSet && position.size() < sizes.size()
        ? constantMask(op.result(), sizes.subList(position.size(), sizes.size()), builder)
        : uniform(op.result().type(), isSet, builder);
  }

  /** Replaces a {@code vector.mask} that disables nothing, or that has nothing to predicate. */
  private static Outcome unmask(Operation op, Rewriter rewriter) {
    Value mask = op.operand(0);
    if (isAll(mask, true) || (MaskOps.masked(op) == null && op.numOperands() == 1)) {
      rewriter.replaceOp(op, rewriter.inlineBlockBefore(op, op.body().entry(), List.of()));
      return Outcome.APPLIED;
    } else if (MaskOps.masked(op) != null
        || !mask.type().equals(ShapedType.like(op.result().type(), IntegerType.I1))) {
      return Outcome.NO_MATCH;
    }
    OpBuilder builder = OpBuilder.arith(rewriter).before(op);
    rewriter.replaceOp(op, builder.select(mask, Ops.yielded(op.body()).get(0), op.operand(1)));
    return Outcome.APPLIED;
  }

  private static Outcome simplifyAccess(Operation op, Rewriter rewriter) {
    if (Masking.isMasked(op)) {
      return Outcome.NO_MATCH;
    }
    Value mask = Ops.value(op, "mask");
    Value base = Ops.value(op, "base");
    boolean reads = Ops.value(op, "value").definingOp() == op;
    if (isAll(mask, false)) {
      rewriter.replaceOp(op, List.of(reads ? Ops.value(op, "pass_thru") : base));
      return Outcome.APPLIED;
    }
    boolean isScattered = op.kind() == LoadStoreOps.GATHER || op.kind() == LoadStoreOps.SCATTER;
    if (!(base.type() instanceof MemRefType memref)
        || !LoadStoreOps.hasUnitStride(memref)
        || memref.rank() < VectorTypes.rank(mask)
        || !(isScattered ? countsUp(Ops.value(op, "offsets")) : isAll(mask, true))) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOpWithNew(op, contiguous(op, reads, isScattered, rewriter).finish());
    return Outcome.APPLIED;
  }

  /** Returns true for a vector of one dimension that holds 0, 1, 2 and so on. */
  private static boolean countsUp(Value offsets) {
    return Values.definedBy(offsets, ElementOps.STEP) != null
        || (VectorTypes.rank(offsets) == 1
            && !VectorTypes.isScalable(offsets)
            && offsets.constantValue() instanceof DenseElements dense
            && dense.numbers().size() == VectorTypes.count(offsets)
            && IntStream.range(0, dense.numbers().size())
                .allMatch(at -> dense.get(at) instanceof IntegerAttribute each && each.is(at)));
  }

  /** Starts a load or a store of the same vector at the same indices. */
  private static OperationState contiguous(
      Operation op, boolean reads, boolean keepsMask, Rewriter rewriter) {
    DeclaredOp masked = reads ? LoadStoreOps.MASKED_LOAD : LoadStoreOps.MASKED_STORE;
    DeclaredOp plain = reads ? LoadStoreOps.LOAD : LoadStoreOps.STORE;
    OperationState state = (keepsMask ? masked : plain).newState(rewriter.context()).at(op);
    List<String> groups = new ArrayList<>(List.of("base", "indices"));
    if (keepsMask) {
      groups.addAll(reads ? List.of("mask", "pass_thru") : List.of("mask"));
    }
    groups.forEach(group -> state.operands(group, Ops.values(op, group)));
    // The alignment of a gather is that of enabled lanes, which need not include the first.
    state.set("alignment", keepsMask ? null : Ops.find(op, "alignment"));
    return reads
        ? state.result(op.result().type())
        : state.operands("value", Ops.values(op, "value"));
  }
}
