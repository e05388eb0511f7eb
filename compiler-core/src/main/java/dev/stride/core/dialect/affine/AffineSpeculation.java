package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.List;

/**
 * Decides which affine operations are speculatable. MLIR calls a division by a symbol pure, but it
 * is lowered to code that traps on 0, so we require a positive constant divisor.
 */
final class AffineSpeculation {
  private AffineSpeculation() {}

  static boolean ofApplication(Operation op) {
    return dividesSafely(MapSite.APPLICATION.get(op), op);
  }

  static boolean ofDelinearization(Operation op) {
    return LinearizeOps.innerSizes(op, op.numResults()).stream()
        .allMatch(size -> Values.integer(size).orElse(0) > 0);
  }

  static boolean ofIf(Operation op) {
    return ofBranching(op, List.of(MapSite.CONDITION.get(op)));
  }

  /** Requires a step of 1, since with another the variable may overflow, which is undefined. */
  static boolean ofFor(Operation op) {
    return Ops.number(op, "step") == 1
        && ofBranching(op, List.of(MapSite.LOWER.get(op), MapSite.UPPER.get(op)));
  }

  static boolean ofParallel(Operation op) {
    return Ops.numbers(op, "steps").stream().allMatch(step -> step == 1)
        && ofBranching(op, AffineParallelOp.bounds(op));
  }

  private static boolean ofBranching(Operation op, List<AffineValueMap> maps) {
    return maps.stream().allMatch(valueMap -> dividesSafely(valueMap, op))
        && RegionSemantics.isSpeculatable(
            op, maps.stream().flatMap(valueMap -> valueMap.operands().stream()).toList());
  }

  private static boolean dividesSafely(AffineValueMap valueMap, Operation op) {
    return valueMap.map().results().stream()
        .allMatch(result -> dividesSafely(result, valueMap, op));
  }

  private static boolean dividesSafely(
      AffineExpression part, AffineValueMap valueMap, Operation op) {
    return !(part instanceof AffineExpression.Binary binary)
        || (dividesSafely(binary.left(), valueMap, op)
            && (binary.operator().divides()
                ? isPositive(binary.right(), valueMap, op)
                : dividesSafely(binary.right(), valueMap, op)));
  }

  private static boolean isPositive(
      AffineExpression divisor, AffineValueMap valueMap, Operation op) {
    if (divisor instanceof AffineExpression.Literal literal) {
      return IndexType.wrapAt(literal.value(), op) > 0;
    }
    return !(divisor instanceof AffineExpression.Binary)
        && Values.integer(valueMap.operandOf(divisor)).orElse(0) > 0;
  }
}
