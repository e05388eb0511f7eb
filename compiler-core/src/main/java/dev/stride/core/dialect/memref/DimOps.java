package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** What {@code dim} and {@code rank} share in the dialects {@code memref} and {@code tensor}. */
public final class DimOps {
  /** Finds the size of a dimension from a value's type or its defining op, or else gives null. */
  @FunctionalInterface
  public interface Sizes {
    @Nullable Value of(Value shaped, int dimension, Context context);
  }

  private DimOps() {}

  private static ShapedType sourceOf(Operation op) {
    return (ShapedType) op.operand(0).type();
  }

  /** Returns the dimension that a {@code dim} asks for; -1 unless constant and in range. */
  public static int dimensionOf(Operation dim) {
    long index = Values.integer(dim.operand(1)).orElse(-1);
    return index >= 0 && index < sourceOf(dim).rank() ? (int) index : -1;
  }

  public static @Nullable Value foldRank(Operation op, Context context) {
    ShapedType type = sourceOf(op);
    return type.isRanked() ? context.integer(IndexType.INDEX, type.rank()) : null;
  }

  /** Folds a {@code dim} to a known size, or else lets it ask the source of a cast. */
  public static @Nullable Value foldDim(
      Operation op, Context context, Sizes sizes, OpKind castKind) {
    int dimension = dimensionOf(op);
    Value size = dimension < 0 ? null : sizes.of(op.operand(0), dimension, context);
    Operation cast = Values.definedBy(op.operand(0), castKind);
    return size == null && cast != null && sourceOf(cast).rank() > 0
        ? ViewOps.bypass(op, castKind)
        : size;
  }
}
