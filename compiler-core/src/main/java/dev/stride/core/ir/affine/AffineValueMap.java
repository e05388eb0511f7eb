package dev.stride.core.ir.affine;

import dev.stride.core.ir.Value;
import java.util.List;

/** An affine map with the values that it is applied to: dimensions first, then symbols. */
public record AffineValueMap(AffineMap map, List<Value> operands) {
  /** Returns the value of a dimension or symbol of the map. */
  public Value operandOf(AffineExpression input) {
    return operands.get(map.positionOf(input));
  }
}
