package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the operations that read or replace one element of a tensor. */
public final class ElementOps {
  public static final DeclaredOp EXTRACT =
      Declaration.of("tensor.extract")
          .with(ElementOps::subscripted)
          .result("result", TypeConstraint.elementOf("tensor"))
          .format(" $tensor[$indices]$attributes : type($tensor)")
          .resultNames("extracted")
          .folder(ElementOps::foldExtract)
          .semantics(TensorSemantics::extract)
          .build();

  public static final DeclaredOp INSERT =
      Declaration.of("tensor.insert")
          .operand("scalar", TypeConstraint.elementOf("tensor"))
          .with(ElementOps::subscripted)
          .result("result", TypeConstraint.sameAs("tensor"))
          .format(" $scalar into $tensor[$indices]$attributes : type($tensor)")
          .resultNames("inserted")
          .folder(ElementOps::foldInsert)
          .semantics(TensorSemantics::insert)
          .build();

  static final List<DeclaredOp> ALL = List.of(EXTRACT, INSERT);

  private ElementOps() {}

  private static Declaration subscripted(Declaration declaration) {
    return declaration
        .operand("tensor", Tensors.RANKED)
        .variadicOperand("indices", TypeConstraint.INDEX)
        .verifyThat(
            op -> Ops.values(op, "indices").size() == shapeOf(op).size(),
            "needs one index for each dimension")
        .effects(Effect.NONE)
        // After bufferization, an index out of bounds is a wild access.
        .speculatableIf(op -> number(op) >= 0);
  }

  private static List<Long> shapeOf(Operation op) {
    return Tensors.shapeOf(Ops.value(op, "tensor"));
  }

  /** Returns the row-major number of the element, or -1 unless it is known and in bounds. */
  private static long number(Operation op) {
    List<Long> shape = shapeOf(op);
    List<Value> indices = Ops.values(op, "indices");
    long number = 0;
    for (int at = 0; at < shape.size(); at++) {
      long index = Values.integer(indices.get(at)).orElse(-1);
      if (index < 0 || index >= shape.get(at) || number > Integer.MAX_VALUE) {
        return -1;
      }
      number = StridedLayout.sum(StridedLayout.product(number, shape.get(at)), index);
    }
    return Math.max(-1, number);
  }

  private static @Nullable Value foldExtract(Operation op, Context context) {
    Value tensor = op.operand(0);
    DenseElements dense = Tensors.numbersOf(tensor);
    Operation source = tensor.definingOp();
    long number = number(op);
    if (dense != null) {
      return dense.isSplat() || number >= 0 ? context.constant(dense.get((int) number)) : null;
    } else if (source == null || source == op) {
      return null;
    } else if (source.kind() == CreationOps.FROM_ELEMENTS && number >= 0) {
      return source.operand((int) number);
    } else if (source.kind() == CreationOps.SPLAT
        || (source.kind() == INSERT
            && Ops.values(source, "indices").equals(Ops.values(op, "indices")))) {
      return source.operand(0);
    } else if (source.kind() == ReshapeOps.CAST
        && Tensors.typeOf(source.operand(0)).rank() == shapeOf(op).size()
        && Tensors.typeOf(source.operand(0)).isRanked()) {
      op.setOperand(0, source.operand(0));
      return op.result();
    }
    return null;
  }

  /** Folds the insertion of the element that the tensor has there already. */
  private static @Nullable Value foldInsert(Operation op, Context unused) {
    DenseElements dense = Tensors.numbersOf(op.operand(1));
    return dense != null && dense.isSplat() && dense.get(0).equals(op.operand(0).constantValue())
        ? op.operand(1)
        : null;
  }
}
