package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.InstructionPrinter;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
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

/** Prints a function's blocks. It is also what instruction declarations print to. */
final class BodyPrinter implements InstructionPrinter {
  private static final int COMMENT_COLUMN = 50;

  private final TextBuffer out;
  private final Budget budget;
  private final DataLayout layout;
  private final SlotTracker numbering;
  private final MetadataPrinter metadata;
  private final ValuePrinter values;
  private final AttributePrinter attributes;

  BodyPrinter(Printers printers) {
    this.out = printers.out();
    this.budget = printers.budget();
    this.layout = printers.layout();
    this.numbering = printers.numbering();
    this.metadata = printers.metadata();
    this.values = metadata.values();
    this.attributes = printers.attributes();
  }

  void print(Region body) {
    out.append(" {\n");
    for (Block block = body.first(); block != null; block = block.next()) {
      heading(block);
      for (Operation op = block.first(); op != null; op = op.next()) {
        budget.tick(1 + op.operandCount());
        if (op.kind() instanceof Instruction kind) {
          instruction(kind, op);
          out.append('\n');
        } else {
          debugRecord((DebugRecordOp) op.kind(), op);
        }
      }
    }
    out.append("}\n");
  }

  private void heading(Block block) {
    if (block.index() == 0) {
      if (block.name() != null) {
        numbering.append(block.id(), block.name(), out);
        out.append(":\n");
      }
      return;
    }
    int lineStart = out.append('\n').length();
    numbering.append(block.id(), block.name(), out);
    out.append(':').spaces(Math.max(1, COMMENT_COLUMN - (out.length() - lineStart)));
    out.append(block.firstIncoming() == null ? "; No predecessors!" : "; preds = ");
    // Last to first, as opt lists them once it has read the text, whatever order edits made them
    // in.
    FlowGraph graph = block.region().graph();
    int last = graph.predecessors().degree(block.index()) - 1;
    for (int index = last; index >= 0; index--) {
      if (index != last) {
        out.append(", ");
      }
      values.block(graph.block(graph.predecessors().target(block.index(), index)));
    }
    out.append('\n');
  }

  void instruction(Instruction kind, Operation op) {
    out.append("  ");
    if (op.resultCount() > 0) {
      values.value(op.result());
      out.append(" = ");
    }
    kind.print(op, this);
    metadata.attachments(op, ", ");
  }

  private void debugRecord(DebugRecordOp kind, Operation record) {
    DebugRecord subject = DebugRecord.of(record);
    DebugRecord.Assignment assignment = subject.assignment();
    int described = record.operandCount() - (assignment == null ? 0 : 1);
    out.append("    #").append(kind.keyword()).append('(');
    if (subject.argumentList()) {
      text("!DIArgList(").typedOperands(record, 0, described).text("), ");
    } else if (described > 0) {
      debugOperand(record.operand(0));
    }
    debugNode(subject.entity());
    debugNode(subject.expression());
    if (assignment != null) {
      debugNode(assignment.id());
      debugOperand(record.operand(described));
      debugNode(assignment.addressExpression());
    }
    metadata.reference((MetadataNode) requireNonNull(record.location()));
    out.append(")\n");
  }

  private void debugOperand(Value value) {
    (value.type() == KeywordType.METADATA ? value(value) : typedValue(value)).text(", ");
  }

  private void debugNode(@Nullable MetadataNode node) {
    if (node != null) {
      metadata.reference(node);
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
    values.value(value);
    return this;
  }

  @Override
  public InstructionPrinter typedValue(Value value) {
    values.typedValue(value);
    return this;
  }

  @Override
  public InstructionPrinter block(Block block) {
    values.block(block);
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
    attributes.inline(set);
    return this;
  }

  @Override
  public InstructionPrinter functionAttributes(AttributeGroup group) {
    attributes.reference(group.attributes());
    return this;
  }

  @Override
  public DataLayout layout() {
    return layout;
  }
}
