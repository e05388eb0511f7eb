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
 * Which affine operations may run where the program would not have run them. A division by a symbol
 * is lowered to one that traps on 0, although MLIR calls the operations pure.
 */
final class AffineSpeculation {
  private AffineSpeculation() {}

  static boolean ofApplication(Operation op) {
    return dividesSafely(MapSite.APPLICATION.get(op), op);
  }

  static boolean ofDelinearization(Operation op) {
    return LinearizeOps.innerSizes(op, op.resultCount()).stream()
        .allMatch(size -> Values.integer(size).orElse(0) > 0);
  }

  static boolean ofIf(Operation op) {
    return ofBranching(op, List.of(MapSite.CONDITION.get(op)));
  }

  /** With another step than 1 the variable may overflow, which is undefined. */
  static boolean ofFor(Operation op) {
    return Ops.number(op, "step") == 1
        && ofBranching(op, List.of(MapSite.LOWER.get(op), MapSite.UPPER.get(op)));
  }

  static boolean ofParallel(Operation op) {
    return Ops.numbers(op, "steps").stream().allMatch(step -> step == 1)
        && ofBranching(op, AffineParallelOp.bounds(op));
  }

  private static boolean ofBranching(Operation op, List<AffineValueMap> maps) {
    return maps.stream().allMatch(applied -> dividesSafely(applied, op))
        && RegionSemantics.isSpeculatable(
            op, maps.stream().flatMap(applied -> applied.operands().stream()).toList());
  }

  private static boolean dividesSafely(AffineValueMap applied, Operation op) {
    return applied.map().results().stream().allMatch(result -> dividesSafely(result, applied, op));
  }

  private static boolean dividesSafely(
      AffineExpression part, AffineValueMap applied, Operation op) {
    return !(part instanceof AffineExpression.Binary binary)
        || (dividesSafely(binary.left(), applied, op)
            && (binary.operator().divides()
                ? isPositive(binary.right(), applied, op)
                : dividesSafely(binary.right(), applied, op)));
  }

  private static boolean isPositive(
      AffineExpression divisor, AffineValueMap applied, Operation op) {
    if (divisor instanceof AffineExpression.Literal literal) {
      return IndexType.wrapAt(literal.value(), op) > 0;
    }
    return !(divisor instanceof AffineExpression.Binary)
        && Values.integer(applied.operands().get(applied.map().positionOf(divisor))).orElse(0) > 0;
  }
}
