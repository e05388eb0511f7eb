package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.bufferization.BufferizationDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.linalg.PackOps;
import dev.stride.core.dialect.linalg.StructuredOp;
import dev.stride.core.dialect.memref.DimOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.scf.ParallelLoops;
import dev.stride.core.dialect.tensor.ElementOps;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.tensor.SliceOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a size further up the chain of definitions, so that what lies between may die. */
final class DimPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "constant-sizes", DimPatterns::askSource, ReshapeOps.DIM, ShapeOps.DIM));

  private DimPatterns() {}

  /** Returns the operand whose shape a result has, like MLIR's destination-passing style. */
  static @Nullable Value destinationOf(Value result) {
    Operation op = result.definingOp();
    if (op == null) {
      return null;
    } else if (op.kind() instanceof StructuredOp) {
      return StructuredOp.outputs(op).get(((OpResult) result).resultNumber());
    } else if (op.kind() == ParallelLoops.FORALL) {
      return Ops.values(op, "initial").get(((OpResult) result).resultNumber());
    }
    return List.of(ElementOps.INSERT, SliceOps.INSERT, PackOps.PACK, PackOps.UNPACK)
            .contains(op.kind())
        ? op.operand(1)
        : null;
  }

  private static Outcome askSource(Operation dim, Rewriter rewriter) {
    Value shaped = dim.operand(0);
    Operation op = shaped.definingOp();
    Value source = destinationOf(shaped);
    if (op != null
        && (op.kind() == BufferizationDialect.TO_TENSOR
            || op.kind() == BufferizationDialect.TO_BUFFER)) {
      source = op.operand(0);
    } else if (op != null && op.kind() == BufferizationDialect.ALLOC_TENSOR) {
      return askAllocation(dim, op, rewriter);
    }
    return source == null || source == shaped ? Outcome.NO_MATCH : ask(dim, source, rewriter);
  }

  private static Outcome ask(Operation dim, Value source, Rewriter rewriter) {
    if (Tensors.shapeOf(source).isEmpty()) {
      return Outcome.NO_MATCH;
    }
    DeclaredOp kind = source.type() instanceof TensorType ? ReshapeOps.DIM : ShapeOps.DIM;
    rewriter.replaceOp(
        dim,
        OpBuilder.arith(rewriter)
            .before(dim)
            .create(kind, IndexType.INDEX, source, dim.operand(1)));
    return Outcome.APPLIED;
  }

  private static Outcome askAllocation(Operation dim, Operation allocation, Rewriter rewriter) {
    List<Long> shape = Tensors.shapeOf(allocation.result());
    int dimension = DimOps.dimensionOf(dim);
    if (!Ops.values(allocation, "copy").isEmpty()) {
      return ask(dim, Ops.value(allocation, "copy"), rewriter);
    } else if (dimension < 0 || shape.get(dimension) != ShapedType.DYNAMIC) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(
        dim,
        allocation.operand(Collections.frequency(shape.subList(0, dimension), ShapedType.DYNAMIC)));
    return Outcome.APPLIED;
  }
}
