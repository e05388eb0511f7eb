package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** The instruction {@code phi i32 [ %a, %left ]}. Its properties are {@link IncomingBlocks}. */
public final class PhiOp extends PureInstruction {
  public static final PhiOp KIND = new PhiOp();

  private PhiOp() {
    super("phi", Trait.PHI);
  }

  /** Creates a detached phi with one incoming value for each block. */
  public static Operation of(Context context, Type type, List<Value> values, List<Block> sources) {
    return new Operation(context, KIND)
        .setOperands(values)
        .setProperties(new IncomingBlocks(sources))
        .addResult(context, type);
  }

  /** Creates a detached phi with no incoming values. */
  public static Operation empty(Context context, Type type) {
    return of(context, type, List.of(), List.of());
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(Flags.FAST);
    Type type = in.type();
    List<Value> values = new ArrayList<>(2);
    List<Block> blocks = new ArrayList<>(2);
    for (boolean more = in.accept('['); more; ) {
      values.add(in.value(type));
      in.expect(',');
      blocks.add(in.block());
      in.expect(']');
      more = in.acceptComma();
      if (more) {
        in.expect('[');
      }
    }
    return in.create(this, type)
        .setOperands(values)
        .setFlags(flags)
        .setProperties(new IncomingBlocks(Lists.copyOf(blocks)));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).type(op.result().type()).text(' ');
    for (int index = 0; index < op.numOperands(); index++) {
      out.text(index == 0 ? "[ " : ", [ ").value(op.operand(index));
      out.text(", ").block(IncomingBlocks.block(op, index)).text(" ]");
    }
  }

  @Override
  public void check(Operation op) {
    Type type = op.result().type();
    boolean ordinary = Types.isFirstClass(type) && type != KeywordType.TOKEN;
    requireOperand(op, ordinary, "ordinary values", type);
    for (int index = 0; index < op.numOperands(); index++) {
      requireSameType(op, op.result(), op.operand(index));
    }
    checkFastMath(op, type);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    // Nothing is left to do, as the incoming edge assigns the value.
  }
}
