package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.bufferization.BufferizationDialect;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.tensor.CreationOps;
import dev.stride.core.dialect.tensor.ElementOps;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.tensor.SliceOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Cloner;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Folds constant sizes and casts into the operations of {@code tensor}, and looks through them. */
final class TensorPatterns {
  private static final String SIZES = "constant-sizes";
  static final String TENSOR = "simplify-tensor";

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              SIZES,
              TensorPatterns::useConstantSizes,
              CreationOps.EMPTY,
              CreationOps.SPLAT,
              CreationOps.GENERATE,
              BufferizationDialect.ALLOC_TENSOR),
          RewritePattern.of(SIZES, TensorPatterns::refineEmpty, ReshapeOps.CAST),
          RewritePattern.of(SIZES, TensorPatterns::refineExtractSlice, SliceOps.EXTRACT),
          RewritePattern.of(
              SIZES, TensorPatterns::refineInsertSlice, SliceOps.INSERT, SliceOps.PARALLEL_INSERT),
          RewritePattern.of(SIZES, TensorPatterns::refinePad, CreationOps.PAD),
          RewritePattern.of("skip-cast", TensorPatterns::skipCastOfDestination, ElementOps.INSERT),
          RewritePattern.of(TENSOR, TensorPatterns::dropEmptyOperands, CreationOps.CONCAT),
          RewritePattern.of(TENSOR, TensorPatterns::computeElement, ElementOps.EXTRACT));

  private TensorPatterns() {}

  private static Outcome useConstantSizes(Operation op, Rewriter rewriter) {
    List<Value> sizes = Ops.values(op, "sizes");
    if (sizes.stream().allMatch(size -> Values.integer(size).orElse(-1) < 0)) {
      return Outcome.NO_MATCH;
    }
    Iterator<Value> next = sizes.iterator();
    List<Long> shape = new ArrayList<>(Tensors.shapeOf(op.result()));
    shape.replaceAll(
        size -> size != ShapedType.DYNAMIC ? size : Values.integer(next.next()).orElse(-1));
    shape.replaceAll(size -> size < 0 ? ShapedType.DYNAMIC : size);
    return withShape(op, shape, rewriter);
  }

  /** Gives an operation that lists its dynamic sizes a shape with fewer of them. */
  private static Outcome withShape(Operation op, List<Long> shape, Rewriter rewriter) {
    List<Value> kept = sizesFor(op, shape);
    return TensorCasts.narrowTo(shape, op, copy -> Ops.setOperands(copy, "sizes", kept), rewriter);
  }

  private static List<Value> sizesFor(Operation op, List<Long> shape) {
    Iterator<Value> sizes = Ops.values(op, "sizes").iterator();
    List<Value> kept = new ArrayList<>();
    for (int at = 0; at < shape.size(); at++) {
      Value size = Tensors.shapeOf(op.result()).get(at) == ShapedType.DYNAMIC ? sizes.next() : null;
      if (size != null && shape.get(at) == ShapedType.DYNAMIC) {
        kept.add(size);
      }
    }
    return kept;
  }

  /** Replaces a cast that makes an empty tensor's sizes static by an empty tensor of its type. */
  private static Outcome refineEmpty(Operation cast, Rewriter rewriter) {
    Operation empty = Values.definedBy(cast.operand(0), CreationOps.EMPTY);
    TensorType type = Tensors.typeOf(cast.result());
    if (empty == null || !Tensors.isAtLeastAsStatic(type, Tensors.typeOf(empty.result()))) {
      return Outcome.NO_MATCH;
    }
    OperationState state = CreationOps.EMPTY.newState(rewriter.context()).at(cast).result(type);
    rewriter.replaceOpWithNew(
        cast, state.operands("sizes", sizesFor(empty, type.shape())).finish());
    return Outcome.APPLIED;
  }

  /** Returns the shape of a slice with these sizes, without the dimensions that it drops now. */
  private static List<Long> partShape(Operation op, Value part, List<Long> sizes) {
    return RegionEdits.without(
        sizes,
        requireNonNull(SliceOps.droppedDims(Slices.SIZES.numbers(op), Tensors.shapeOf(part))));
  }

  private static Outcome outOfBounds(Operation op) {
    return Outcome.declined(
        "out-of-bounds",
        "with what is known of its operands, this %s reaches outside its tensor",
        op);
  }

  private static Outcome refineExtractSlice(Operation op, Rewriter rewriter) {
    Slices.Slice known = Slices.Slice.known(op);
    Value source = Tensors.lookThroughCast(op.operand(0));
    if (known.equals(Slices.Slice.of(op)) && source == op.operand(0)) {
      return Outcome.NO_MATCH;
    } else if (!known.fitsIn(Tensors.shapeOf(source))) {
      return outOfBounds(op);
    }
    Consumer<Operation> change =
        copy -> {
          copy.setOperand(0, source);
          known.applyTo(copy);
        };
    return TensorCasts.narrowTo(partShape(op, op.result(), known.sizes()), op, change, rewriter);
  }

  /** Takes the sizes of an inserted slice from constants, and from a more static source. */
  private static Outcome refineInsertSlice(Operation op, Rewriter rewriter) {
    Value source = Tensors.lookThroughCast(op.operand(0));
    Value dest = Tensors.lookThroughCast(op.operand(1));
    Slices.Slice known = withSizesOf(source, op);
    if (known.equals(Slices.Slice.of(op)) && dest == op.operand(1)) {
      return Outcome.NO_MATCH;
    }
    TensorType part = TensorCasts.withShape(source, partShape(op, op.operand(0), known.sizes()));
    if (!known.fitsIn(Tensors.shapeOf(dest))
        || !part.hasShapeCompatibleWith(Tensors.typeOf(source))) {
      return outOfBounds(op);
    }
    // Only insertions may stand in the terminator of a parallel loop.
    Value typed =
        TensorCasts.cast(source, part, op.numResults() == 0 ? op.parentOp() : op, rewriter);
    Consumer<Operation> change =
        copy -> {
          copy.setOperand(0, typed);
          copy.setOperand(1, dest);
          known.applyTo(copy);
        };
    return TensorCasts.narrow(
        op, Collections.nCopies(op.numResults(), dest.type()), change, rewriter);
  }

  private static Slices.Slice withSizesOf(Value source, Operation op) {
    Slices.Slice known = Slices.Slice.known(op);
    BitSet dropped =
        requireNonNull(
            SliceOps.droppedDims(Slices.SIZES.numbers(op), Tensors.shapeOf(op.operand(0))));
    List<Long> sizes = new ArrayList<>(known.sizes());
    int at = -1;
    for (long size : Tensors.shapeOf(source)) {
      at = dropped.nextClearBit(at + 1);
      sizes.set(at, sizes.get(at) == ShapedType.DYNAMIC ? size : sizes.get(at));
    }
    return new Slices.Slice(known.offsets(), sizes, known.strides());
  }

  private static Outcome refinePad(Operation op, Rewriter rewriter) {
    Value source = Tensors.lookThroughCast(op.operand(0));
    List<Long> low = CreationOps.LOW.knownNumbers(op, 0);
    List<Long> high = CreationOps.HIGH.knownNumbers(op, 0);
    if (source == op.operand(0)
        && low.equals(CreationOps.LOW.numbers(op))
        && high.equals(CreationOps.HIGH.numbers(op))) {
      return Outcome.NO_MATCH;
    }
    Consumer<Operation> change =
        copy -> {
          copy.setOperand(0, source);
          CreationOps.LOW.setNumbers(copy, low);
          CreationOps.HIGH.setNumbers(copy, high);
        };
    return TensorCasts.narrowTo(
        CreationOps.paddedShape(Tensors.shapeOf(source), low, high), op, change, rewriter);
  }

  private static Outcome skipCastOfDestination(Operation op, Rewriter rewriter) {
    Value dest = Tensors.lookThroughCast(op.operand(1));
    return dest == op.operand(1)
        ? Outcome.NO_MATCH
        : TensorCasts.narrow(op, List.of(dest.type()), copy -> copy.setOperand(1, dest), rewriter);
  }

  private static Outcome dropEmptyOperands(Operation concat, Rewriter rewriter) {
    int dimension = (int) Ops.number(concat, "dim");
    BitSet empty =
        RegionEdits.where(
            concat.numOperands(), at -> Tensors.shapeOf(concat.operand(at)).get(dimension) == 0);
    if (empty.isEmpty() || empty.cardinality() == concat.numOperands()) {
      return Outcome.NO_MATCH;
    }
    RegionEdits.dropOperands(concat, empty, rewriter);
    return Outcome.APPLIED;
  }

  /** Computes one element of a generated tensor by itself, if the region touches no memory. */
  private static Outcome computeElement(Operation extract, Rewriter rewriter) {
    Operation generate = Values.definedBy(extract.operand(0), CreationOps.GENERATE);
    if (generate == null
        || generate.kind().effects(generate) != Effect.NONE
        || generate.isProperAncestor(extract)) {
      return Outcome.NO_MATCH;
    }
    Block body = generate.body().entry();
    IRMapping mapping = new IRMapping();
    body.arguments().forEach(index -> mapping.map(index, extract.operand(1 + index.argNumber())));
    Cloner cloner = new Cloner(OpBuilder.arith(rewriter).before(extract), mapping);
    for (Operation op = body.front(); op != null && op != body.back(); op = op.nextNode()) {
      cloner.clone(op);
    }
    rewriter.replaceOp(extract, mapping.lookupOrDefault(body.terminator().operand(0)));
    return Outcome.APPLIED;
  }
}
