package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.bufferization.BufferizationDialect;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.dialect.tensor.ElementOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.BitSet;
import java.util.List;

/** Removes conversions between tensors and buffers that cancel, and needless deallocations. */
final class BufferizationPatterns {
  private static final String NAME = "simplify-buffers";

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              NAME, BufferizationPatterns::useOriginalBuffer, BufferizationDialect.TO_BUFFER),
          RewritePattern.of(
              NAME, BufferizationPatterns::extractInstead, BufferizationDialect.TO_BUFFER),
          RewritePattern.of(NAME, BufferizationPatterns::dropUnowned, BufferizationDialect.DEALLOC),
          RewritePattern.of(
              NAME, BufferizationPatterns::skipBaseBuffers, BufferizationDialect.DEALLOC));

  private BufferizationPatterns() {}

  private static Outcome useOriginalBuffer(Operation op, Rewriter rewriter) {
    Value buffer = BufferizationDialect.originalBuffer(op);
    if (buffer == null) {
      return Outcome.NO_MATCH;
    }
    Type type = op.result().type();
    rewriter.replaceOp(
        op,
        buffer.type().equals(type)
            ? buffer
            : OpBuilder.arith(rewriter).before(op).create(ViewOps.CAST, type, buffer));
    return Outcome.APPLIED;
  }

  /** Reads the tensor itself, if its buffer is only ever loaded from. */
  private static Outcome extractInstead(Operation op, Rewriter rewriter) {
    List<Operation> loads = Lists.map(op.result().uses(), OpOperand::owner);
    if (loads.isEmpty()
        || !Lists.all(loads, load -> load.kind() == AccessOps.LOAD)
        || !Tensors.typeOf(op.operand(0)).isRanked()) {
      return Outcome.NO_MATCH;
    }
    for (Operation load : loads) {
      OperationState extract =
          ElementOps.EXTRACT.newState(rewriter.context()).at(load).operands(op.operand(0));
      rewriter.replaceOpWithNew(
          load, extract.operands("indices", Ops.values(load, "indices")).finish());
    }
    return Outcome.APPLIED;
  }

  /** Drops each memref whose condition is false. With none left, nothing gains ownership. */
  private static Outcome dropUnowned(Operation op, Rewriter rewriter) {
    List<Value> memrefs = Ops.values(op, "memrefs");
    List<Value> conditions = Ops.values(op, "conditions");
    BitSet unowned = RegionEdits.where(conditions.size(), at -> Values.is(conditions.get(at), 0));
    if (unowned.cardinality() == memrefs.size()) {
      IntegerAttribute no = IntegerAttribute.of(IntegerType.I1, 0);
      rewriter.replaceOp(
          op, Lists.map(op.results(), result -> RegionEdits.constant(op, no, rewriter)));
    } else if (unowned.isEmpty()) {
      return Outcome.NO_MATCH;
    } else {
      rewriter.modify(
          op,
          () -> {
            Ops.setOperands(op, "memrefs", RegionEdits.without(memrefs, unowned));
            Ops.setOperands(op, "conditions", RegionEdits.without(conditions, unowned));
          });
    }
    return Outcome.APPLIED;
  }

  /** Frees an allocation itself, since it is its own base buffer. */
  private static Outcome skipBaseBuffers(Operation op, Rewriter rewriter) {
    List<Value> before = Ops.values(op, "memrefs");
    List<Value> after =
        Lists.map(
            before,
            memref -> {
              Operation metadata = Values.definedBy(memref, ShapeOps.STRIDED_METADATA);
              return metadata != null
                      && Values.definedBy(metadata.operand(0), AllocationOps.ALLOC) != null
                  ? metadata.operand(0)
                  : memref;
            });
    if (after.equals(before)) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> Ops.setOperands(op, "memrefs", after));
    return Outcome.APPLIED;
  }
}
