package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.Consumer;

/** Edits that give an operation on tensors more static types, and cast for its other users. */
final class TensorCasts {
  private TensorCasts() {}

  static TensorType withShape(Value tensor, List<Long> shape) {
    TensorType type = Tensors.typeOf(tensor);
    return new TensorType(true, List.copyOf(shape), type.element(), type.encoding());
  }

  /** Returns the value in another type, through a cast before {@code user} if it needs one. */
  static Value cast(Value value, Type type, Operation user, Rewriter rewriter) {
    return value.type().equals(type)
        ? value
        : OpBuilder.arith(rewriter).before(user).create(ReshapeOps.CAST, type, value);
  }

  /** Replaces an operation by a changed copy with other result types, and casts back. */
  static Outcome narrow(
      Operation op, List<Type> types, Consumer<Operation> change, Rewriter rewriter) {
    Operation copy = RegionEdits.retype(op, types, rewriter);
    rewriter.modify(copy, () -> change.accept(copy));
    rewriter.replaceOp(
        op,
        Lists.tabulate(
            types.size(), at -> cast(copy.result(at), op.result(at).type(), op, rewriter)));
    return Outcome.APPLIED;
  }

  /** Like the other {@code narrow}, unless the one result cannot have this shape. */
  static Outcome narrowTo(
      List<Long> shape, Operation op, Consumer<Operation> change, Rewriter rewriter) {
    List<Long> known = Tensors.shapeOf(op.result());
    if (!ShapedType.areCompatible(shape, known)
        || shape.stream().anyMatch(size -> size < 0 && size != ShapedType.DYNAMIC)) {
      return Outcome.NO_MATCH;
    }
    List<Long> joined = Lists.tabulate(shape.size(), at -> Math.max(shape.get(at), known.get(at)));
    return narrow(op, List.of(withShape(op.result(), joined)), change, rewriter);
  }
}
