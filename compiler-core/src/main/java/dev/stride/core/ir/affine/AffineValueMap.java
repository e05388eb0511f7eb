package dev.stride.core.ir.affine;

import dev.stride.core.ir.Value;
import java.util.List;
import java.util.stream.IntStream;

/** An affine map with the values that it is applied to: dimensions first, then symbols. */
public record AffineValueMap(AffineMap map, List<Value> operands) {
  /** Returns the map whose results are these values. */
  public static AffineValueMap identity(List<Value> values) {
    List<AffineExpression> results =
        IntStream.range(0, values.size())
            .<AffineExpression>mapToObj(AffineExpression.Dimension::new)
            .toList();
    return new AffineValueMap(new AffineMap(values.size(), 0, results), values);
  }

  /** Returns the value of a dimension or symbol of the map. */
  public Value operandOf(AffineExpression input) {
    return operands.get(map.positionOf(input));
  }
}
