package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what all structured operations have in common: their maps, shapes and body. */
final class StructuredVerifier {
  private StructuredVerifier() {}

  static void check(Operation op) {
    checkOperands(op);
    List<AffineMap> maps = StructuredOp.indexingMaps(op);
    checkMaps(op, maps);
    VerifierException misfit = misfit(op, Lists.map(op.operands(), Tensors::shapeOf));
    if (misfit != null) {
      throw misfit;
    }
    List<Type> elements = Lists.map(op.operands(), operand -> Tensors.elementOf(operand.type()));
    Ops.requireArguments(op, "body's arguments", op.body(), "elements of its operands", elements);
    Values.requireTypes(
        op,
        "yielded values",
        Ops.yielded(op.body()),
        "elements of its outputs",
        elements.subList(StructuredOp.inputCount(op), elements.size()));
  }

  private static void checkOperands(Operation op) {
    List<Type> types = Values.types(op.operands());
    List<Type> outputs = Values.types(StructuredOp.outputs(op));
    Ops.require(
        op,
        Lists.all(outputs, Tensors::isTensorOrMemRef)
            && Lists.all(types, type -> !(type instanceof ShapedType shaped) || shaped.isRanked()),
        "the outputs of %s must be tensors or memrefs, and all of those must be ranked");
    boolean hasTensors = types.stream().anyMatch(TensorType.class::isInstance);
    Ops.require(
        op,
        types.isEmpty() || hasTensors != StructuredOp.hasBuffers(op),
        "%s must work either on tensors or on memrefs");
    Values.requireTypes(
        op, "results", op.results(), "tensors among its outputs", hasTensors ? outputs : List.of());
  }

  private static void checkMaps(Operation op, List<AffineMap> maps) {
    Ops.require(op, maps.size() == op.numOperands(), "%s needs one indexing map for each operand");
    int loops = maps.isEmpty() ? 0 : maps.get(0).dimensions();
    for (int index = 0; index < maps.size(); index++) {
      AffineMap map = maps.get(index);
      int rank = Tensors.shapeOf(op.operand(index)).size();
      if (map.symbols() > 0 || map.dimensions() != loops) {
        String format = "indexing map %s of %s must have %s dimensions and no symbol";
        throw VerifierException.of(op, format, index, op, loops);
      } else if (map.results().size() != rank) {
        String format = "operand %s of %s has rank %s, but its indexing map has %s results";
        throw VerifierException.ofType(op, format, index, op, rank, map.results().size());
      }
    }
    Ops.require(
        op,
        StructuredOp.loopRanges(op).size() == loops,
        "each loop of %s must be a subscript of some operand by itself, which gives its range");
  }

  /**
   * Compares the sizes of the operands with the subscripts at the first and the last iteration, if
   * those are static. Returns the error, or null if there is none.
   */
  static @Nullable VerifierException misfit(Operation op, List<List<Long>> shapes) {
    List<AffineMap> maps = StructuredOp.indexingMaps(op);
    List<Long> ranges =
        Lists.map(
            StructuredOp.loopRanges(op),
            range -> shapes.get(range.operand()).get(range.dimension()));
    if (ranges.contains(ShapedType.DYNAMIC)) {
      return null;
    }
    long[] last = ranges.stream().mapToLong(range -> range - 1).toArray();
    for (int index = 0; index < maps.size(); index++) {
      for (int at = 0; at < shapes.get(index).size(); at++) {
        AffineExpression subscript = maps.get(index).result(at);
        long size = shapes.get(index).get(at);
        long from = StructuredSemantics.evaluate(subscript, new long[last.length]);
        long to = StructuredSemantics.evaluate(subscript, last);
        long needed = Math.max(from, to) + 1;
        boolean fits =
            subscript instanceof AffineExpression.Dimension ? needed == size : needed <= size;
        if (size != ShapedType.DYNAMIC && size != 0 && (Math.min(from, to) < 0 || !fits)) {
          String format =
              "dimension %s of operand %s of %s has size %s, but the loops take it from %s to %s";
          return VerifierException.ofType(op, format, at, index, op, size, from, to);
        }
      }
    }
    return null;
  }
}
