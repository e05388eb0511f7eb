package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.semantics.ValueSemantics;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import java.util.ArrayList;
import java.util.List;

/** The instructions {@code extractelement}, {@code insertelement} and {@code shufflevector}. */
public final class VectorOp extends PureInstruction {
  public static final VectorOp EXTRACT = new VectorOp("extractelement", 2);
  public static final VectorOp INSERT = new VectorOp("insertelement", 3);
  public static final VectorOp SHUFFLE = new VectorOp("shufflevector", 3);
  static final List<VectorOp> ALL = List.of(EXTRACT, INSERT, SHUFFLE);

  private final int operandCount;

  private VectorOp(String mnemonic, int operandCount) {
    super(mnemonic);
    this.operandCount = operandCount;
  }

  public int operandCount() {
    return operandCount;
  }

  public Type resultType(List<? extends Value> operands) {
    Type vector = operands.get(0).type();
    if (this == SHUFFLE) {
      return VectorType.shapedLike(operands.get(2).type(), vector.scalar());
    }
    return this == EXTRACT ? vector.scalar() : vector;
  }

  @Override
  public Operation read(InstructionReader in) {
    List<Value> operands = new ArrayList<>(List.of(in.typedValue()));
    while (operands.size() < operandCount) {
      operands.add(in.nextTypedValue());
    }
    if (this == SHUFFLE && operands.get(2) instanceof Constant mask) {
      operands.set(2, withPoisonForUndef(in.context(), mask));
    }
    return in.create(this, resultType(operands)).setOperands(operands);
  }

  /** Upgrades {@code undef} in a shuffle mask to {@code poison}. */
  private static Constant withPoisonForUndef(Context context, Constant mask) {
    if (mask.value() instanceof ConstantAggregate lanes && mask.type() instanceof VectorType) {
      List<Constant> elements =
          lanes.elements().stream().map(lane -> withPoisonForUndef(context, lane)).toList();
      return Constants.aggregate(context, mask.type(), elements);
    }
    return Constants.isUndef(mask) ? Constants.poison(context, mask.type()) : mask;
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    if (this != SHUFFLE || !(op.operand(2).constantValue() instanceof SplatConstant mask)) {
      out.head(op).typedOperands(op);
      return;
    }
    // opt lists every lane of a mask, even if it is a splat.
    out.head(op).typedOperands(op, 0, 2).text(", ").type(mask.type()).text(" <");
    for (long lane = 0; lane < mask.type().length(); lane++) {
      out.text(lane == 0 ? "" : ", ").typedValue(mask.element());
    }
    out.text('>');
  }

  @Override
  public void check(Operation op) {
    Type type = op.operand(0).type();
    requireOperand(op, type instanceof VectorType, "a vector", type);
    if (this == SHUFFLE) {
      requireSameType(op, op.operand(0), op.operand(1));
      checkMask(op, (VectorType) type, op.operand(2));
      return;
    }
    Type index = op.operand(operandCount - 1).type();
    requireOperand(op, index instanceof IntegerType, "an integer index", index);
    if (this == INSERT && !type.scalar().equals(op.operand(1).type())) {
      throw VerifierException.ofType(op, "cannot insert %s into %s", op.operand(1).type(), type);
    }
  }

  private static void checkMask(Operation op, VectorType source, Value mask) {
    boolean fits =
        mask.type() instanceof VectorType lanes
            && lanes.element().equals(IntegerType.I32)
            && lanes.scalable() == source.scalable();
    requireOperand(op, fits, "a vector of i32 as its mask", mask.type());
    TypedAttribute value = mask.constantValue();
    List<Constant> lanes =
        value instanceof ConstantAggregate listed
            ? listed.elements()
            : value instanceof SplatConstant splat ? List.of(splat.element()) : List.of();
    boolean valid =
        lanes.isEmpty()
            ? value instanceof KeywordConstant
            : !source.scalable() && lanes.stream().allMatch(lane -> selects(lane, source));
    if (!valid) {
      throw VerifierException.of(
          op, "the mask must hold constants from 0 to %s", 2 * source.length() - 1);
    }
  }

  private static boolean selects(Constant lane, VectorType source) {
    return lane.value() instanceof IntegerAttribute index
        ? index.value() >= 0 && index.value() < 2 * source.length()
        : lane.value() instanceof KeywordConstant;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    if (this == EXTRACT) {
      ValueSemantics.extractElement(op, code);
    } else if (this == INSERT) {
      ValueSemantics.insertElement(op, code);
    } else {
      ValueSemantics.shuffle(op, code);
    }
  }
}
