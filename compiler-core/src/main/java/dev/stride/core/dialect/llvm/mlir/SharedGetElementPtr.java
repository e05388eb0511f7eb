package dev.stride.core.dialect.llvm.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Flags;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds MLIR's syntax to GEP: {@code llvm.getelementptr %base[%i, 1] : (types) -> !llvm.ptr, T}. The
 * literal indices become {@link Constant} operands, as in LLVM IR.
 */
final class SharedGetElementPtr {
  private static final String RAW = "rawConstantIndices";

  /** The raw index that stands for the next operand, MLIR's {@code kDynamicIndex}. */
  private static final int DYNAMIC = Integer.MIN_VALUE;

  /** MLIR folds only constants that fit in this many bits into the raw indices. */
  private static final int INLINE_BITS = 29;

  private static final EnumInfo NO_WRAP =
      EnumInfo.flags(
          "",
          "|",
          "inbounds nusw nuw",
          word -> word.equals("inbounds") ? 3 : word.equals("nusw") ? 2 : 4);

  static final DeclaredOp DECLARATION =
      Declaration.forInstruction(GetElementPtrOp.KIND)
          .operand("base", LlvmRules.POINTERS)
          .variadicOperand("indices", LlvmRules.INTEGERS)
          .result("result", LlvmRules.POINTERS)
          .flags(
              "noWrapFlags",
              NO_WRAP.asInteger(IntegerType.I32),
              GetElementPtrOp.ALLOWED_FLAGS,
              Flags.INBOUNDS,
              Flags.NUSW,
              Flags.NUW)
          .notInDictionary("noWrapFlags")
          .attr("elem_type", AttrConstraints.TYPE)
          .derivedAttr("elem_type", op -> new TypeAttribute(GetElementPtrOp.sourceType(op)))
          .attr(RAW, AttrConstraints.I32_ARRAY)
          .derivedAttr(RAW, SharedGetElementPtr::rawIndices)
          .onCreate(SharedGetElementPtr::store)
          .custom("indices", SharedGetElementPtr::readIndices, SharedGetElementPtr::printIndices)
          .elidedAttrs(RAW)
          .format("` $noWrapFlags` $base$indices$attributes : $signature, $elem_type")
          .verifier(SharedGetElementPtr::check)
          .folder(SharedGetElementPtr::fold)
          .build();

  private SharedGetElementPtr() {}

  private static Attribute rawIndices(Operation op) {
    List<Long> raw = new ArrayList<>();
    for (Value index : op.operands(1, op.numOperands())) {
      raw.add(index instanceof Constant ? Values.integer(index).orElseThrow() : DYNAMIC);
    }
    return DenseArray.of(IntegerType.I32, raw);
  }

  private static void store(OperationState state) {
    Type source = SharedMemoryOps.elementType(state);
    Operation op = state.op().setProperties(new GetElementPtrOp.Indexing(source, ""));
    PackedNumbers raw = ((DenseArray) requireNonNull(state.get(RAW))).numbers();
    Value[] operands = new Value[raw.size() + 1];
    int next = 0;
    for (int index = 0; index < operands.length; index++) {
      if (index > 0 && raw.longAt(index - 1) != DYNAMIC) {
        operands[index] = state.context().integer(IntegerType.I32, raw.longAt(index - 1));
      } else if (next++ < op.numOperands()) {
        operands[index] = op.operand(next - 1);
      }
    }
    if (next != op.numOperands()) {
      throw VerifierException.of(
          op, "%s needs a base, and one operand for each dynamic entry of '%s'", op, RAW);
    } else if (next < operands.length) {
      op.setOperands(operands);
    }
  }

  private static void readIndices(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> dynamic = new ArrayList<>(2);
    List<Long> raw =
        in.list(
            '[',
            () -> in.peek() == '%' && dynamic.add(in.operand()) ? DYNAMIC : readNumber(in),
            ']');
    state.unresolved("indices", dynamic).set(RAW, DenseArray.of(IntegerType.I32, raw));
  }

  private static long readNumber(OpAsmParser in) {
    int position = in.position();
    long number = in.integer();
    if (number <= DYNAMIC || number > Integer.MAX_VALUE) {
      throw in.error(position, "an index that is written as a number must fit in 32 bits");
    }
    return number;
  }

  private static void printIndices(Operation op, OpAsmPrinter out) {
    out.text('[');
    for (int at = 1; at < op.numOperands(); at++) {
      out.text(at == 1 ? "" : ", ");
      if (op.operand(at) instanceof Constant number) {
        out.number(number.value());
      } else {
        out.value(op.operand(at));
      }
    }
    out.text(']');
  }

  private static void check(Operation op) {
    Type type = GetElementPtrOp.sourceType(op);
    for (int at = 2; at < op.numOperands(); at++) {
      Type outer = type;
      type = select(outer, op.operand(at));
      if (type == null) {
        String format =
            "index %s of %s selects no part of %s; a member of a struct is selected by a number";
        throw VerifierException.ofType(op, format, at - 1, op, outer);
      }
    }
  }

  private static @Nullable Type select(Type outer, Value index) {
    if (outer instanceof StructType && index instanceof Constant) {
      return Types.memberAt(outer, Values.integer(index).orElseThrow());
    } else if (outer instanceof ArrayType array) {
      return array.element();
    }
    return outer instanceof VectorType ? outer.scalar() : null;
  }

  /** Folds away a single zero index, and turns constant operands into literal indices. */
  private static @Nullable Value fold(Operation op, Context context) {
    if (op.numOperands() == 2
        && Values.integer(op.operand(1)).orElse(1) == 0
        && op.operand(0).type().equals(op.result().type())) {
      return op.operand(0);
    }
    boolean changed = false;
    for (int at = 1; at < op.numOperands(); at++) {
      if (!(op.operand(at) instanceof Constant)
          && op.operand(at).constantValue() instanceof IntegerAttribute index
          && index.signedValue().bitLength() < INLINE_BITS) {
        op.setOperand(at, context.integer(IntegerType.I32, index.value()));
        changed = true;
      }
    }
    return changed ? op.result() : null;
  }
}
