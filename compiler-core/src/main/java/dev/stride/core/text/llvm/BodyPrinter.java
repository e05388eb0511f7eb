package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.InstructionPrinter;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Prints a function's body. Each instruction prints its operands through this class. */
final class BodyPrinter implements InstructionPrinter {
  private static final int COMMENT_COLUMN = 50;

  private final TextBuffer out;
  private final Budget budget;
  private final DataLayout layout;
  private final SlotTracker slots;
  private final MetadataPrinter metadata;
  private final ValuePrinter values;
  private final AttributePrinter attributes;

  BodyPrinter(LlvmPrinter module) {
    this.out = module.out;
    this.budget = module.budget;
    this.layout = module.layout;
    this.slots = module.slots;
    this.metadata = module.metadata;
    this.values = metadata.values();
    this.attributes = module.attributes;
  }

  void print(Region body) {
    out.append(" {\n");
    for (Block block = body.front(); block != null; block = block.nextNode()) {
      printLabel(block);
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick(1 + op.numOperands());
        if (op.kind() instanceof Instruction kind) {
          printInstruction(kind, op);
          out.append('\n');
        } else {
          printDebugRecord((DebugRecordOp) op.kind(), op);
        }
      }
    }
    out.append("}\n");
  }

  private void printLabel(Block block) {
    if (block.index() == 0) {
      if (block.name() != null) {
        slots.append(block.id(), block.name(), out);
        out.append(":\n");
      }
      return;
    }
    int lineStart = out.append('\n').length();
    slots.append(block.id(), block.name(), out);
    out.append(':').spaces(Math.max(1, COMMENT_COLUMN - (out.length() - lineStart)));
    out.append(block.firstUse() == null ? "; No predecessors!" : "; preds = ");
    // Sort by descending block index, as opt does after parsing, whatever the edit order was.
    FlowGraph graph = block.parent().cfg();
    int last = graph.predecessors().degree(block.index()) - 1;
    for (int index = last; index >= 0; index--) {
      if (index != last) {
        out.append(", ");
      }
      values.printBlock(graph.block(graph.predecessors().target(block.index(), index)));
    }
    out.append('\n');
  }

  void printInstruction(Instruction kind, Operation op) {
    out.append("  ");
    if (op.numResults() > 0) {
      values.print(op.result());
      out.append(" = ");
    }
    kind.print(op, this);
    metadata.printAttachments(op, ", ");
  }

  private void printDebugRecord(DebugRecordOp kind, Operation record) {
    DebugRecord fields = DebugRecord.of(record);
    DebugRecord.Assignment assignment = fields.assignment();
    int locationCount = record.numOperands() - (assignment == null ? 0 : 1);
    out.append("    #").append(kind.keyword()).append('(');
    if (fields.argumentList()) {
      text("!DIArgList(").typedOperands(record, 0, locationCount).text("), ");
    } else if (locationCount > 0) {
      printDebugOperand(record.operand(0));
    }
    printDebugNode(fields.entity());
    printDebugNode(fields.expression());
    if (assignment != null) {
      printDebugNode(assignment.id());
      printDebugOperand(record.operand(locationCount));
      printDebugNode(assignment.addressExpression());
    }
    metadata.printReference((MDNode) requireNonNull(record.loc()));
    out.append(")\n");
  }

  private void printDebugOperand(Value value) {
    (value.type() == KeywordType.METADATA ? value(value) : typedValue(value)).text(", ");
  }

  private void printDebugNode(@Nullable MDNode node) {
    if (node != null) {
      metadata.printReference(node);
      out.append(", ");
    }
  }

  @Override
  public InstructionPrinter text(String ascii) {
    out.append(ascii);
    return this;
  }

  @Override
  public InstructionPrinter text(char character) {
    out.append(character);
    return this;
  }

  @Override
  public InstructionPrinter number(long number) {
    out.append(number);
    return this;
  }

  @Override
  public InstructionPrinter type(Type type) {
    TypePrinter.print(type, out);
    return this;
  }

  @Override
  public InstructionPrinter value(Value value) {
    values.print(value);
    return this;
  }

  @Override
  public InstructionPrinter typedValue(Value value) {
    values.printTyped(value);
    return this;
  }

  @Override
  public InstructionPrinter block(Block block) {
    values.printBlock(block);
    return this;
  }

  @Override
  public InstructionPrinter flags(int flags) {
    if (flags != 0) {
      Flags.print(flags, out);
    }
    return this;
  }

  @Override
  public InstructionPrinter attributes(AttributeSet set) {
    attributes.printInline(set);
    return this;
  }

  @Override
  public InstructionPrinter functionAttributes(AttributeGroup group) {
    attributes.printReference(group.attributes());
    return this;
  }

  @Override
  public DataLayout layout() {
    return layout;
  }
}
