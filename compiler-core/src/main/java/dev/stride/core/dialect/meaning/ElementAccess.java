package dev.stride.core.dialect.meaning;

import dev.stride.core.dialect.builtin.affine.AffineExpression;
import dev.stride.core.dialect.builtin.affine.AffineMap;
import dev.stride.core.dialect.builtin.affine.AppliedMap;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A plain read or write of one element of a memref, whatever the dialect.
 *
 * @param subscripts has a result for each dimension
 */
public record ElementAccess(Value memref, AppliedMap subscripts) {
  /** Implemented by the kinds of operation that may be one. */
  @FunctionalInterface
  public interface Source {
    @Nullable ElementAccess elementAccess(Operation op);
  }

  public static ElementAccess at(Value memref, List<Value> indices) {
    List<AffineExpression> results =
        IntStream.range(0, indices.size())
            .<AffineExpression>mapToObj(AffineExpression.Dimension::new)
            .toList();
    return new ElementAccess(
        memref, new AppliedMap(new AffineMap(indices.size(), 0, results), indices));
  }

  public static @Nullable ElementAccess of(Operation op) {
    return op.kind() instanceof Source source ? source.elementAccess(op) : null;
  }
}
