package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;
import java.util.function.Consumer;

/** Folds the constant operands of memref views into their types. */
final class ViewPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("skip-cast", ViewPatterns::skipCast, ViewOps.CAST),
          RewritePattern.of("constant-sizes", ViewPatterns::refineSubview, ViewOps.SUBVIEW),
          RewritePattern.of(
              "constant-sizes", ViewPatterns::refineReinterpretation, ViewOps.REINTERPRET_CAST),
          RewritePattern.of(
              "constant-sizes", ViewPatterns::useStaticMetadata, ShapeOps.STRIDED_METADATA));

  private ViewPatterns() {}

  /** Replaces an operation with a changed copy of a more static type, and a cast back. */
  static Outcome narrow(
      Operation op, MemRefType type, Consumer<Operation> change, Rewriter rewriter) {
    if (!ViewOps.canCast(type, MemRefType.of(op.result()))) {
      return Outcome.NO_MATCH;
    }
    Operation copy = RegionEdits.retype(op, List.of(type), rewriter);
    rewriter.modify(copy, () -> change.accept(copy));
    return replaceByCast(op, copy.result(), rewriter);
  }

  private static Outcome replaceByCast(Operation op, Value source, Rewriter rewriter) {
    OpBuilder builder = OpBuilder.arith(rewriter).before(op);
    rewriter.replaceOp(op, builder.create(ViewOps.CAST, op.result().type(), source));
    return Outcome.APPLIED;
  }

  /** Folds two casts into one, if that one is legal. */
  private static Outcome skipCast(Operation op, Rewriter rewriter) {
    Operation first = Values.definedBy(op.operand(0), ViewOps.CAST);
    if (first == null
        || first == op
        || !MemRefType.of(first.operand(0)).isRanked()
        || !ViewOps.canCast(MemRefType.of(first.operand(0)), MemRefType.of(op.result()))) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> op.setOperands(first.operand(0)));
    return Outcome.APPLIED;
  }

  /** Folds constant operands and a source cast into a subview, or a whole subview to a cast. */
  private static Outcome refineSubview(Operation op, Rewriter rewriter) {
    Slices.Slice known = Slices.Slice.known(op);
    Value source = ViewOps.lookThroughCast(op.operand(0));
    if (known.equals(Slices.Slice.of(op)) && source == op.operand(0)) {
      return Slices.isFullSlice(op)
              && ViewOps.canCast(MemRefType.of(source), MemRefType.of(op.result()))
          ? replaceByCast(op, source, rewriter)
          : Outcome.NO_MATCH;
    } else if (!known.fitsIn(MemRefType.of(source).shape())) {
      return Outcome.declined(
          "out-of-bounds",
          "with what is known of its operands, this %s reaches outside its source",
          op);
    }
    Consumer<Operation> change =
        copy -> {
          copy.setOperand(0, source);
          known.applyTo(copy);
        };
    MemRefType type = known.typeIn(MemRefType.of(source), requireNonNull(Slices.droppedDims(op)));
    return narrow(op, type, change, rewriter);
  }

  private static Outcome refineReinterpretation(Operation op, Rewriter rewriter) {
    Slices.Slice known = Slices.Slice.known(op);
    if (known.equals(Slices.Slice.of(op))) {
      return Outcome.NO_MATCH;
    }
    StridedLayout layout = new StridedLayout(known.strides(), known.offsets().get(0));
    return narrow(
        op, MemRefType.of(op.result()).withShape(known.sizes(), layout), known::applyTo, rewriter);
  }

  /** Replaces the offset, sizes and strides that the type fixes with constants. */
  private static Outcome useStaticMetadata(Operation op, Rewriter rewriter) {
    Value source = ViewOps.lookThroughCast(op.operand(0));
    if (source != op.operand(0)) {
      rewriter.modify(op, () -> op.setOperands(source));
      return Outcome.APPLIED;
    }
    MemRefType type = MemRefType.of(source);
    List<Long> numbers = ViewOps.numbersOf(type, requireNonNull(StridedLayout.of(type)));
    Outcome outcome = Outcome.NO_MATCH;
    for (int at = 0; at < numbers.size(); at++) {
      if (numbers.get(at) != ShapedType.DYNAMIC && op.result(at + 1).hasUses()) {
        rewriter.replaceAllUses(
            op.result(at + 1), RegionEdits.index(op, numbers.get(at), rewriter));
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }
}
