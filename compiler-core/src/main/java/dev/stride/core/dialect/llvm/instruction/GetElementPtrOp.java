package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.semantics.GEPSemantics;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.machine.Assembler;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** The instruction {@code getelementptr inbounds T, ptr %base, i64 %index, i32 1}. */
public final class GetElementPtrOp extends PureInstruction
    implements Formula.Source, ViewLikeOpInterface {
  public static final GetElementPtrOp KIND = new GetElementPtrOp();
  public static final int ALLOWED_FLAGS = Flags.INBOUNDS | Flags.NUSW | Flags.NUW;

  /** The source element type, and a constant expression's {@code inrange(from, to)} or "". */
  public record Indexing(Type source, String range) implements Properties {}

  private GetElementPtrOp() {
    super("getelementptr");
  }

  /** Returns the type of the base, as a vector if any operand is a vector. */
  public static Type resultType(List<? extends Value> operands) {
    Type base = operands.get(0).type();
    for (int index = 0; index < operands.size(); index++) {
      if (operands.get(index).type() instanceof VectorType shape) {
        return VectorType.shapedLike(shape, base.scalar());
      }
    }
    return base;
  }

  public static Type sourceType(Operation op) {
    return ((Indexing) op.properties()).source();
  }

  public static boolean hasOnlyZeroIndices(Operation op) {
    return IntStream.range(1, op.numOperands()).allMatch(at -> Constants.isZero(op.operand(at)));
  }

  /** Returns the byte offset, or empty unless the indices are constant and the sizes are known. */
  public static OptionalLong constantOffset(Operation op, DataLayout layout) {
    Type type = sourceType(op);
    if (!layout.isKnown()
        || Sizing.of(type) != Sizing.FIXED
        || !(op.result().type() instanceof PointerType pointer)) {
      return OptionalLong.empty();
    }
    long offset = 0;
    for (int at = 1; at < op.numOperands(); at++) {
      if (!(op.operand(at).constantValue() instanceof IntegerAttribute index)) {
        return OptionalLong.empty();
      }
      Type outer = type;
      type = at == 1 ? type : indexedType(op, type, op.operand(at));
      offset +=
          at > 1 && outer instanceof StructType struct
              ? layout.memberOffset(struct, (int) index.value())
              : index.value() * layout.allocSize(type);
    }
    return OptionalLong.of(IntegerType.of(layout.indexWidth(pointer)).wrap(offset));
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(ALLOWED_FLAGS);
    Type source = in.type();
    List<Value> operands = new ArrayList<>(4);
    operands.add(in.nextTypedValue());
    while (in.acceptComma()) {
      operands.add(in.typedValue());
    }
    return in.create(this, resultType(operands))
        .setOperands(operands)
        .setFlags(flags)
        .setProperties(new Indexing(source, ""));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).type(sourceType(op)).text(", ").typedOperands(op);
  }

  @Override
  public void check(Operation op) {
    Type type = sourceType(op);
    Type base = op.operand(0).type();
    requireOperand(op, Types.isPointerLike(base), "a pointer as its base", base);
    requireOperand(op, Types.isSized(type), "a sized type to step over", type);
    for (int at = 1; at < op.numOperands(); at++) {
      Type index = op.operand(at).type();
      requireOperand(op, Types.isIntegerLike(index), "integer indices", index);
      if (index instanceof VectorType) {
        requireOperand(
            op, VectorType.sameShape(index, op.result().type()), "vectors of one length", index);
      }
      if (at > 1) {
        type = indexedType(op, type, op.operand(at));
      }
    }
  }

  /** Returns the type that an index after the first selects, or throws if it is invalid. */
  private static Type indexedType(Operation op, Type type, Value index) {
    if (type instanceof ArrayType array) {
      return array.element();
    } else if (type instanceof VectorType vector) {
      return vector.element();
    } else if (!(type instanceof StructType)) {
      throw VerifierException.ofType(op, "too many indices: %s has no parts", type);
    }
    IntegerAttribute field = Constants.splatInteger(index);
    if (field == null || field.type().width() != Integer.SIZE) {
      throw VerifierException.ofType(
          op, "an index into the struct %s must be an i32 constant", type);
    }
    Type member = Types.memberAt(type, field.value());
    if (member == null) {
      throw VerifierException.ofType(op, "%s has no member %s", type, field.value());
    }
    return member;
  }

  @Override
  public Formula formula(Operation op) {
    return new Formula.GEP(sourceType(op), op.operands(), op.flags());
  }

  @Override
  public void translate(Operation op, Assembler code) {
    GEPSemantics.translate(op, sourceType(op), code);
  }

  @Override
  public View view(Operation op) {
    return View.OFFSET;
  }
}
