package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Declares {@code memref.dma_start} and {@code dma_wait}. Ranks delimit their operands. */
public final class DmaOps {
  /** Holds a memref and its indices until their types have been read. */
  private record Indexed(UnresolvedOperand memref, List<UnresolvedOperand> indices) {
    static Indexed read(OpAsmParser in) {
      return new Indexed(in.operand(), in.list('[', in::operand, ']'));
    }

    void resolve(OpAsmParser in, List<Value> operands) {
      operands.add(in.resolve(memref, in.type()));
      operands.addAll(in.resolve(indices, IndexType.INDEX));
    }
  }

  /** Takes source and indices, target and indices, a count, tag and indices, and any stride. */
  static final DeclaredOp START =
      Declaration.of("memref.dma_start")
          .variadicOperand("operands", TypeConstraint.ANY)
          .custom("transfer", DmaOps::readStart, DmaOps::printStart)
          .format(" $transfer")
          .verifier(DmaOps::checkStart)
          .build();

  static final DeclaredOp WAIT =
      Declaration.of("memref.dma_wait")
          .operand("tag", TypeConstraint.MEMREF)
          .variadicOperand("indices", TypeConstraint.INDEX)
          .operand("count", TypeConstraint.INDEX)
          .format(" $tag[$indices], $count$attributes : type($tag)")
          .verifyThat(
              op -> op.numOperands() == MemRefType.of(op.operand(0)).rank() + 2,
              "needs one index for each dimension of its tag")
          .build();

  private DmaOps() {}

  private static void readStart(OpAsmParser in, OperationState state) {
    Indexed source = Indexed.read(in);
    in.expect(',');
    Indexed target = Indexed.read(in);
    in.expect(',');
    Value count = in.resolve(in.operand(), IndexType.INDEX);
    in.expect(',');
    Indexed tag = Indexed.read(in);
    List<Value> stride =
        in.accept(',') ? in.resolve(in.list(in::operand), IndexType.INDEX) : List.of();
    state.attributes(in.optionalDictionary());
    List<Value> operands = new ArrayList<>();
    in.expect(':');
    source.resolve(in, operands);
    in.expect(',');
    target.resolve(in, operands);
    operands.add(count);
    in.expect(',');
    tag.resolve(in, operands);
    operands.addAll(stride);
    state.operands("operands", operands);
  }

  /** Verifies a memref operand at {@code start} and its indices, and returns where they end. */
  public static int endOfIndices(Operation op, int start, ToIntFunction<MemRefType> indices) {
    if (start < op.numOperands()
        && op.operand(start).type() instanceof MemRefType type
        && type.isRanked()) {
      int end = start + 1 + indices.applyAsInt(type);
      if (end <= op.numOperands() && areIndices(op.operands(start + 1, end))) {
        return end;
      }
    }
    throw VerifierException.of(
        op, "operand %s of %s must be a memref that is followed by its indices", start, op);
  }

  public static boolean areIndices(List<Value> values) {
    return values.stream().allMatch(value -> value.type() == IndexType.INDEX);
  }

  private static int endOfIndices(Operation op, int start) {
    return endOfIndices(op, start, MemRefType::rank);
  }

  private static void checkStart(Operation op) {
    int count = endOfIndices(op, endOfIndices(op, 0));
    List<Value> stride = op.operands(endOfIndices(op, count + 1), op.numOperands());
    if (op.operand(count).type() != IndexType.INDEX
        || !areIndices(stride)
        || (!stride.isEmpty() && stride.size() != 2)) {
      throw VerifierException.of(
          op, "%s needs an index as its count, and two or none for its stride", op);
    }
  }

  private static void printStart(Operation op, OpAsmPrinter out) {
    int target = endOfIndices(op, 0);
    int count = endOfIndices(op, target);
    int stride = endOfIndices(op, count + 1);
    printIndexed(op, 0, target, out).text(", ");
    printIndexed(op, target, count, out).text(", ").value(op.operand(count)).text(", ");
    printIndexed(op, count + 1, stride, out)
        .text(stride < op.numOperands() ? ", " : "")
        .values(op.operands(stride, op.numOperands()));
    out.optionalDictionary(op.discardableAttrs())
        .text(" : ")
        .typesOf(List.of(op.operand(0), op.operand(target), op.operand(count + 1)));
  }

  private static OpAsmPrinter printIndexed(Operation op, int start, int end, OpAsmPrinter out) {
    return out.value(op.operand(start)).text('[').values(op.operands(start + 1, end)).text(']');
  }
}
