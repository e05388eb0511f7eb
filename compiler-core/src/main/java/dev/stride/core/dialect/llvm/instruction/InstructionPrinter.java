package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;

/** The output that an instruction prints itself to. Each method returns this, for chaining. */
public interface InstructionPrinter {
  /** The line break and indentation inside an instruction that spans several lines. */
  String CONTINUATION = "\n          ";

  InstructionPrinter text(String ascii);

  InstructionPrinter text(char character);

  InstructionPrinter number(long number);

  InstructionPrinter type(Type type);

  /** Prints a value without its type. */
  InstructionPrinter value(Value value);

  InstructionPrinter typedValue(Value value);

  /** Prints a block as {@code %name}. */
  InstructionPrinter block(Block block);

  /** Prints each of the {@link Flags}, preceded by a space. */
  InstructionPrinter flags(int flags);

  /** Prints each attribute, preceded by a space. */
  InstructionPrinter attributes(AttributeSet attributes);

  /** Prints a space and the group's {@code #N}, or nothing if the group is empty. */
  InstructionPrinter functionAttributes(AttributeGroup group);

  DataLayout layout();

  /** Prints the mnemonic, the flags and a space. */
  default InstructionPrinter head(Operation op) {
    return text(((Instruction) op.kind()).mnemonic()).flags(op.flags()).text(' ');
  }

  default InstructionPrinter label(Block block) {
    return text("label ").block(block);
  }

  /** Prints a range of operands with their types, separated by commas. */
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
    return typedOperands(op, 0, op.numOperands());
  }

  /** Prints a range of successors in brackets. */
  default InstructionPrinter labels(Operation op, int from, int to) {
    text('[');
    for (int index = from; index < to; index++) {
      text(index == from ? "" : ", ").label(op.successor(index));
    }
    return text(']');
  }

  /** Prints {@code , align N}, or nothing if the alignment is unknown. */
  default InstructionPrinter alignment(long alignment) {
    return alignment == 0 ? this : text(", align ").number(alignment);
  }
}
