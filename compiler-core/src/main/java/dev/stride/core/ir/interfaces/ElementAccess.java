package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A plain read or write of one element of a memref, whatever the dialect.
 *
 * @param subscripts has a result for each dimension
 */
public record ElementAccess(Value memref, AffineValueMap subscripts) {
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
        memref, new AffineValueMap(new AffineMap(indices.size(), 0, results), indices));
  }

  public static @Nullable ElementAccess of(Operation op) {
    return op.kind() instanceof Source source ? source.elementAccess(op) : null;
  }
}
