package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;

/** What an instruction's declaration can write. */
public interface InstructionPrinter {
  /** Starts the second or a later line of an instruction. */
  String CONTINUATION = "\n          ";

  InstructionPrinter text(String ascii);

  InstructionPrinter text(char character);

  InstructionPrinter number(long number);

  InstructionPrinter type(Type type);

  /** A value without its type. */
  InstructionPrinter value(Value value);

  InstructionPrinter typedValue(Value value);

  /** {@code %name}. */
  InstructionPrinter block(Block block);

  /** Each of the {@link Flags}, after a space. */
  InstructionPrinter flags(int flags);

  /** Each attribute, after a space. */
  InstructionPrinter attributes(AttributeSet attributes);

  /** The number of the group, after a space, unless it is empty. */
  InstructionPrinter functionAttributes(AttributeGroup group);

  DataLayout layout();

  /** The mnemonic, the flags and a space. */
  default InstructionPrinter head(Operation op) {
    return text(((Instruction) op.kind()).mnemonic()).flags(op.flags()).text(' ');
  }

  default InstructionPrinter label(Block block) {
    return text("label ").block(block);
  }

  /** A range of operands with their types, separated by commas. */
  default InstructionPrinter typedOperands(Operation op, int from, int to) {
    for (int index = from; index < to; index++) {
      if (index > from) {
        text(", ");
      }
      typedValue(op.operand(index));
    }
    return this;
  }

  default InstructionPrinter typedOperands(Operation op) {
    return typedOperands(op, 0, op.operandCount());
  }

  /** A range of successors in brackets. */
  default InstructionPrinter labels(Operation op, int from, int to) {
    text('[');
    for (int index = from; index < to; index++) {
      text(index == from ? "" : ", ").label(op.successor(index));
    }
    return text(']');
  }

  /** {@code , align N}, unless the alignment is unknown. */
  default InstructionPrinter alignment(long alignment) {
    return alignment == 0 ? this : text(", align ").number(alignment);
  }
}
