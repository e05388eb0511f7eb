package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** {@code memref.dma_start} and {@code memref.dma_wait}, whose operands are told apart by rank. */
public final class DmaOps {
  /** A memref with its indices, before the types are known. */
  private record Place(UnresolvedOperand memref, List<UnresolvedOperand> indices) {
    static Place read(OpReader in) {
      return new Place(in.operand(), in.list('[', in::operand, ']'));
    }

    void resolve(OpReader in, List<Value> operands) {
      operands.add(in.resolve(memref, in.type()));
      operands.addAll(in.resolve(indices, IndexType.INDEX));
    }
  }

  /**
   * Source and indices, target and indices, count, tag and indices, and perhaps two for a stride.
   */
  static final DeclaredOp START =
      Declaration.of("memref.dma_start")
          .operands("operands", TypeRule.ANY)
          .part("transfer", DmaOps::readStart, DmaOps::printStart)
          .format(" $transfer")
          .checks(DmaOps::checkStart)
          .build();

  static final DeclaredOp WAIT =
      Declaration.of("memref.dma_wait")
          .operand("tag", TypeRule.MEMREF)
          .operands("indices", TypeRule.INDEX)
          .operand("count", TypeRule.INDEX)
          .format(" $tag[$indices], $count$attributes : type($tag)")
          .requires(
              op -> op.operandCount() == MemRefType.of(op.operand(0)).rank() + 2,
              "needs one index for each dimension of its tag")
          .build();

  private DmaOps() {}

  private static void readStart(OpReader in, OperationState draft) {
    Place source = Place.read(in);
    in.expect(',');
    Place target = Place.read(in);
    in.expect(',');
    Value count = in.resolve(in.operand(), IndexType.INDEX);
    in.expect(',');
    Place tag = Place.read(in);
    List<Value> stride =
        in.accept(',') ? in.resolve(in.list(in::operand), IndexType.INDEX) : List.of();
    draft.attributes(in.optionalDictionary());
    List<Value> operands = new ArrayList<>();
    in.expect(':');
    source.resolve(in, operands);
    in.expect(',');
    target.resolve(in, operands);
    operands.add(count);
    in.expect(',');
    tag.resolve(in, operands);
    operands.addAll(stride);
    draft.operands("operands", operands);
  }

  /**
   * The index after the memref at {@code start} and {@code indices} more operands, which are
   * checked.
   */
  public static int afterPlace(Operation op, int start, ToIntFunction<MemRefType> indices) {
    if (start < op.operandCount()
        && op.operand(start).type() instanceof MemRefType type
        && type.isRanked()) {
      int end = start + 1 + indices.applyAsInt(type);
      if (end <= op.operandCount() && areIndices(op.operands(start + 1, end))) {
        return end;
      }
    }
    throw VerifierException.of(
        op, "operand %s of %s must be a memref that is followed by its indices", start, op);
  }

  public static boolean areIndices(List<Value> values) {
    return values.stream().allMatch(value -> value.type() == IndexType.INDEX);
  }

  private static int afterPlace(Operation op, int start) {
    return afterPlace(op, start, MemRefType::rank);
  }

  private static void checkStart(Operation op) {
    int count = afterPlace(op, afterPlace(op, 0));
    List<Value> stride = op.operands(afterPlace(op, count + 1), op.operandCount());
    if (op.operand(count).type() != IndexType.INDEX
        || !areIndices(stride)
        || (!stride.isEmpty() && stride.size() != 2)) {
      throw VerifierException.of(
          op, "%s needs an index as its count, and two or none for its stride", op);
    }
  }

  private static void printStart(Operation op, OpPrinter out) {
    int target = afterPlace(op, 0);
    int count = afterPlace(op, target);
    int stride = afterPlace(op, count + 1);
    printPlace(op, 0, target, out).text(", ");
    printPlace(op, target, count, out).text(", ").value(op.operand(count)).text(", ");
    printPlace(op, count + 1, stride, out)
        .text(stride < op.operandCount() ? ", " : "")
        .values(op.operands(stride, op.operandCount()));
    out.optionalDictionary(op.attributes())
        .text(" : ")
        .typesOf(List.of(op.operand(0), op.operand(target), op.operand(count + 1)));
  }

  private static OpPrinter printPlace(Operation op, int start, int end, OpPrinter out) {
    return out.value(op.operand(start)).text('[').values(op.operands(start + 1, end)).text(']');
  }
}
