package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.dialect.llvm.instruction.Instructions;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.Comparator;

/** Orders the operands of commutative SCEVs as LLVM's {@code CompareSCEVComplexity} does. */
final class ComplexityOrder implements Comparator<SCEV> {
  static final ComplexityOrder INSTANCE = new ComplexityOrder();

  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUE_DEPTH = 2;

  private ComplexityOrder() {}

  @Override
  public int compare(SCEV left, SCEV right) {
    return compare(left, right, MAX_DEPTH);
  }

  private static int compare(SCEV first, SCEV second, int depth) {
    SCEV left = first.llvmForm();
    SCEV right = second.llvmForm();
    if (left == right || left.kind() != right.kind() || depth == 0) {
      return left.kind().compareTo(right.kind());
    } else if (left.isConstant()) {
      return left.width() != right.width()
          ? left.width() - right.width()
          : left.number(false).compareTo(right.number(false));
    } else if (left.is(Kind.UNKNOWN)) {
      return compareUnknowns(left.leaf(), right.leaf());
    } else if (left.is(Kind.ADD_REC) && left.loop() != right.loop()) {
      return right.position() - left.position();
    }
    int order = left.operands().size() - right.operands().size();
    for (int index = 0; order == 0 && index < left.operands().size(); index++) {
      order = compare(left.operand(index), right.operand(index), depth - 1);
    }
    return order;
  }

  private static int compareUnknowns(SCEV.Leaf left, SCEV.Leaf right) {
    int order = compareShallow(left.value(), right.value());
    order = order != 0 ? order : left.loopDepth() - right.loopDepth();
    return order != 0 ? order : compareOperands(left.value(), right.value(), MAX_VALUE_DEPTH);
  }

  private static int compareOperands(Value left, Value right, int depth) {
    Operation first = left.definingOp();
    Operation second = right.definingOp();
    if (first == null || second == null || depth == 0) {
      return 0;
    }
    int order = first.numOperands() - second.numOperands();
    int count = Math.min(first.numOperands(), MAX_DEPTH / 4);
    for (int index = 0; order == 0 && index < count; index++) {
      order = compareShallow(first.operand(index), second.operand(index));
      if (order == 0) {
        order = compareOperands(first.operand(index), second.operand(index), depth - 1);
      }
    }
    return order;
  }

  private static int compareShallow(Value left, Value right) {
    int order =
        Boolean.compare(left.type() instanceof PointerType, right.type() instanceof PointerType);
    return (order != 0 || left == right) ? order : Integer.compare(rank(left), rank(right));
  }

  /** Ranks constants first, then arguments by position, then instructions by opcode. */
  private static int rank(Value value) {
    Operation op = value.definingOp();
    if (op != null) {
      return Integer.MAX_VALUE + Instructions.opcodeRank(op.kind());
    }
    return value instanceof BlockArgument argument ? argument.argNumber() : -1;
  }
}
