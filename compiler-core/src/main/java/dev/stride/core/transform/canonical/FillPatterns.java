package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.linalg.NamedOps;
import dev.stride.core.dialect.linalg.PackOps;
import dev.stride.core.dialect.linalg.PrimitiveOps;
import dev.stride.core.dialect.linalg.StructuredOp;
import dev.stride.core.dialect.tensor.CreationOps;
import dev.stride.core.dialect.tensor.ElementOps;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Simplifies the users of a tensor that {@code linalg.fill} has filled with one value. */
final class FillPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(LinalgPatterns.LINALG, FillPatterns::extractValue, ElementOps.EXTRACT),
          RewritePattern.of(
              LinalgPatterns.LINALG,
              FillPatterns::reshapeFirst,
              ReshapeOps.COLLAPSE,
              ReshapeOps.EXPAND),
          RewritePattern.of(
              LinalgPatterns.LINALG,
              FillPatterns::fillDestination,
              NamedOps.COPY,
              PrimitiveOps.TRANSPOSE,
              PackOps.PACK),
          RewritePattern.of(
              LinalgPatterns.LINALG, FillPatterns::skipOverwrittenFill, NamedOps.COPY),
          RewritePattern.of(LinalgPatterns.LINALG, FillPatterns::fillPadded, CreationOps.PAD));

  private FillPatterns() {}

  private static @Nullable Operation fillOf(Value tensor) {
    Operation fill = Values.definedBy(tensor, NamedOps.FILL);
    return fill != null && PrimitiveOps.onlyCopies(fill) ? fill : null;
  }

  private static boolean areEqual(Value left, Value right) {
    return left == right
        || (left.constantValue() != null && left.constantValue().equals(right.constantValue()));
  }

  /** Replaces an operation by a copy of a fill that has another destination. */
  private static Outcome replaceByFill(
      Operation op, Operation fill, Value destination, Rewriter rewriter) {
    Operation copy =
        OpBuilder.arith(rewriter).before(op).clone(fill, List.of(fill.operand(0), destination));
    Operation typed = RegionEdits.retype(copy, List.of(destination.type()), rewriter);
    rewriter.erase(copy);
    rewriter.replaceOp(op, typed.result());
    return Outcome.APPLIED;
  }

  private static Outcome extractValue(Operation extract, Rewriter rewriter) {
    Operation fill = fillOf(extract.operand(0));
    if (fill == null) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(extract, List.of(fill.operand(0)));
    return Outcome.APPLIED;
  }

  /** Reshapes the destination of a fill instead of its result. */
  private static Outcome reshapeFirst(Operation reshape, Rewriter rewriter) {
    Operation fill = fillOf(reshape.operand(0));
    if (fill == null) {
      return Outcome.NO_MATCH;
    }
    List<Value> operands = reshape.operands();
    operands.set(0, fill.operand(1));
    Operation reshaped = OpBuilder.arith(rewriter).before(reshape).clone(reshape, operands);
    return replaceByFill(reshape, fill, reshaped.result(), rewriter);
  }

  /** Fills the destination of an operation that only moves elements. */
  private static Outcome fillDestination(Operation op, Rewriter rewriter) {
    Operation fill = fillOf(op.operand(0));
    boolean onlyMoves =
        fill != null
            && (op.kind() == PackOps.PACK
                ? fill.result().hasOneUse()
                    && Lists.all(
                        Ops.values(op, "padding"), padding -> areEqual(padding, fill.operand(0)))
                : PrimitiveOps.onlyCopies(op));
    return onlyMoves
        ? replaceByFill(op, requireNonNull(fill), op.operand(1), rewriter)
        : Outcome.NO_MATCH;
  }

  private static Outcome skipOverwrittenFill(Operation copy, Rewriter rewriter) {
    Operation fill = fillOf(copy.operand(1));
    if (fill == null || StructuredOp.reads(copy, 1) || fill.operand(1) == copy.operand(1)) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(copy, () -> copy.setOperand(1, fill.operand(1)));
    return Outcome.APPLIED;
  }

  /** Fills a larger tensor instead of padding with the value that fills the source. */
  private static Outcome fillPadded(Operation pad, Rewriter rewriter) {
    Operation fill = fillOf(pad.operand(0));
    if (fill == null
        || !Tensors.hasStaticShapes(pad)
        || Ops.has(pad, "nofold")
        || !RegionEdits.onlyYields(pad.body())
        || !areEqual(Ops.yielded(pad.body()).get(0), fill.operand(0))) {
      return Outcome.NO_MATCH;
    }
    Value empty =
        OpBuilder.arith(rewriter).before(pad).create(CreationOps.EMPTY, pad.result().type());
    return replaceByFill(pad, fill, empty, rewriter);
  }
}
