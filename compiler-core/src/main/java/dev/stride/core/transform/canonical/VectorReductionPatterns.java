package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.vector.CombiningKind;
import dev.stride.core.dialect.vector.ContractionOp;
import dev.stride.core.dialect.vector.ReductionOps;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.RewritePattern;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces reductions that have nothing to reduce, and moves a sum into a contraction. */
final class VectorReductionPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          VectorBuilder.pattern(
              VectorPatterns.REDUCTIONS,
              VectorReductionPatterns::elideUnitDimensions,
              ReductionOps.REDUCTION,
              ReductionOps.MULTI_REDUCTION),
          VectorBuilder.pattern(
              VectorPatterns.REDUCTIONS, VectorReductionPatterns::accumulate, arith("arith.addi")));

  private VectorReductionPatterns() {}

  private static DeclaredOp arith(String name) {
    return requireNonNull(Dialects.findOp(name));
  }

  private static @Nullable Value elideUnitDimensions(Operation op, VectorBuilder builder) {
    Value source = op.operand(0);
    Type type = op.result().type();
    CombiningKind kind = CombiningKind.of(op);
    if (VectorTypes.count(source) != VectorTypes.count(op.result())
        || Collections.frequency(VectorTypes.of(source).scalable(), true)
            != Collections.frequency(VectorTypes.of(type).scalable(), true)
        || !kind.appliesTo(type.scalar())
        || type.scalar() instanceof SignfulType) {
      return null;
    }
    Value only =
        VectorTypes.isVector(type)
            ? builder.cast(VectorShapeOps.SHAPE_CAST, source, type)
            : builder.extract(source, Collections.nCopies(VectorTypes.rank(source), 0L));
    if (op.numOperands() == 1) {
      return only;
    }
    OperationState combine = builder.state(arith(kind.arithName(type.scalar())));
    combine.op().setFlags(type.scalar() instanceof FloatType ? op.flags() : 0);
    return builder.create(combine.operands(only, op.operand(1)));
  }

  /** Makes an addend the accumulator in place of 0. For floats that could round differently. */
  private static @Nullable Value accumulate(Operation op, VectorBuilder builder) {
    for (int side = 0; side < 2; side++) {
      Operation product = Values.definedBy(op.operand(side), ContractionOp.KIND);
      if (product != null
          && product.result().hasOneUse()
          && product.block() == op.block()
          && CombiningKind.of(product) == CombiningKind.ADD
          && Values.is(product.operand(2), 0)) {
        return builder.withOperand(product, 2, op.operand(1 - side));
      }
    }
    return null;
  }
}
