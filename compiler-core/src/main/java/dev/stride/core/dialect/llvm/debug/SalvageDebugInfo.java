package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a variable visible in the debugger when the instruction that computed it is erased. Like
 * {@code llvm::salvageDebugInfo}, it moves the computation into the record's expression.
 *
 * <pre>
 * before: %y = add i32 %x, 1
 *         #dbg_value(i32 %y, !1, !DIExpression(), !2)
 * after:  #dbg_value(i32 %x, !1, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !2)
 * </pre>
 */
final class SalvageDebugInfo {
  /** Keeps erasing a long chain linear, as each step copies the expression. */
  private static final int MAX_EXPRESSION_SIZE = 128;

  private static final String STACK_VALUE = "DW_OP_stack_value";

  private static final Map<OpKind, String> OPERATORS =
      Map.of(
          BinaryOp.MUL, "DW_OP_mul",
          BinaryOp.AND, "DW_OP_and",
          BinaryOp.OR, "DW_OP_or",
          BinaryOp.XOR, "DW_OP_xor",
          BinaryOp.SHL, "DW_OP_shl");

  private SalvageDebugInfo() {}

  /** Rewrites the use in terms of its definition's first operand. Returns false if it cannot. */
  static boolean salvage(OpOperand use) {
    Operation record = use.owner();
    Operation definition = use.value().definingOp();
    DebugRecord fields = DebugRecord.of(record);
    List<String> old = DebugRecord.elementsOf(fields.expression());
    if (definition == null
        || old == null
        || old.size() > MAX_EXPRESSION_SIZE
        || fields.argumentList()
        || old.contains("DW_OP_LLVM_arg")
        || DebugRecordOp.isAssignedAddress(use)) {
      return false;
    }
    List<String> dwarfOps = dwarfOpsFor(definition);
    if (dwarfOps == null || definition.operand(0) == use.value()) {
      return false;
    }
    List<String> elements = new ArrayList<>(dwarfOps);
    elements.addAll(old);
    if (!dwarfOps.isEmpty()
        && record.kind() != DebugRecordOp.DECLARE
        && !old.contains(STACK_VALUE)) {
      elements.add(DebugRecord.lengthBeforeFragment(elements), STACK_VALUE);
    }
    MDNode expression = MDNode.unnumbered(new MDNode.Expression(elements));
    record.setProperties(new DebugRecord(fields.entity(), expression, false, fields.assignment()));
    use.set(definition.operand(0));
    return true;
  }

  /** Returns the DWARF operations that compute the result from the first operand, or null. */
  private static @Nullable List<String> dwarfOpsFor(Operation op) {
    Type type = op.result().type();
    if (op.kind() == GetElementPtrOp.KIND) {
      OptionalLong offset =
          GetElementPtrOp.constantOffset(op, ModuleContents.of(op).target().layout());
      return offset.isPresent() ? offsetOps(offset.getAsLong()) : null;
    } else if (op.kind() == CastOp.BITCAST && type instanceof PointerType) {
      return List.of();
    } else if (!(type instanceof IntegerType result) || result.width() > Long.SIZE) {
      return null;
    } else if (op.kind() instanceof CastOp && op.operand(0).type() instanceof IntegerType source) {
      return convertOps(source, result, op.kind() == CastOp.SEXT);
    }
    return op.kind() instanceof BinaryOp
            && op.operand(1).constantValue() instanceof IntegerAttribute constant
        ? binaryOps(op.kind(), constant.value())
        : null;
  }

  private static List<String> convertOps(IntegerType from, IntegerType to, boolean signed) {
    String encoding = signed ? "DW_ATE_signed" : "DW_ATE_unsigned";
    return Stream.of(from, to)
        .flatMap(type -> Stream.of("DW_OP_LLVM_convert", Integer.toString(type.width()), encoding))
        .toList();
  }

  private static @Nullable List<String> binaryOps(OpKind kind, long constant) {
    if (kind == BinaryOp.ADD || kind == BinaryOp.SUB) {
      return offsetOps(kind == BinaryOp.ADD ? constant : -constant);
    }
    String operator = OPERATORS.get(kind);
    return operator == null
        ? null
        : List.of("DW_OP_constu", Long.toUnsignedString(constant), operator);
  }

  private static List<String> offsetOps(long offset) {
    if (offset < 0) {
      return List.of("DW_OP_constu", Long.toUnsignedString(-offset), "DW_OP_minus");
    }
    return offset == 0 ? List.of() : List.of("DW_OP_plus_uconst", Long.toString(offset));
  }
}
