package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.debug.SourceLocations;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints fragments of LLVM IR for diagnostics and analysis listings. It numbers a function's values
 * on first use and keeps those numbers, like {@code llvm::ModuleSlotTracker}.
 */
public final class LlvmNotation implements Notation {
  private final SourceText source;
  private final Budget budget;
  private final SlotTracker slots;
  private @Nullable LlvmPrinter listing;

  public LlvmNotation(Context context, SourceText source) {
    this.source = source;
    this.budget = context.budget();
    this.slots = new SlotTracker(context);
  }

  private String printed(Consumer<TextBuffer> printer) {
    TextBuffer out = new TextBuffer(budget, 16);
    printer.accept(out);
    return out.toString();
  }

  private ValuePrinter values(TextBuffer out) {
    return new MetadataPrinter(out, budget, slots, List.of(), null).values();
  }

  @Override
  public String describe(Type type) {
    return printed(out -> TypePrinter.print(type, out));
  }

  @Override
  public String describe(Value value) {
    return printed(out -> write(value, out));
  }

  @Override
  public void write(Value value, TextBuffer out) {
    if (value instanceof BlockArgument argument) {
      number(argument.owner());
    } else if (value instanceof OpResult result && result.owner().isAttached()) {
      number(result.owner().block());
    } else if (listing == null
        && value.constantValue() instanceof GlobalSymbol symbol
        && symbol.name() == null) {
      out.append(symbol.toString());
      return;
    }
    ((listing != null && listing.out == out) ? listing.metadata.values() : values(out))
        .print(value);
  }

  @Override
  public void write(Operation op, TextBuffer out) {
    if (listing == null || listing.out != out) {
      listing = LlvmPrinter.forInstructions(op.parentOp().parentOp(), slots, out);
    }
    number(op.block());
    new BodyPrinter(listing).printInstruction((Instruction) op.kind(), op);
  }

  @Override
  public String describeAsPosted(Value value) {
    Operation definition = value.definingOp();
    int from = definition == null ? SourceText.NO_POSITION : definition.position();
    byte[] text = source.bytes();
    if (from == SourceText.NO_POSITION
        || text[from] != '%'
        || ((LocalValue) value).name() != null) {
      return describe(value);
    }
    int to = from + 1;
    while (Characters.isDigit(text[to])) {
      to++;
    }
    return to == from + 1 ? describe(value) : new String(text, from, to - from, US_ASCII);
  }

  @Override
  public String describe(Block block) {
    number(block);
    return printed(out -> slots.append(block.id(), block.name(), out.append('%')));
  }

  @Override
  public String describeAsPosted(Block block) {
    return (block.isPosted() && block.name() == null)
        ? "%" + block.postedNumber()
        : describe(block);
  }

  @Override
  public String mention(Value value) {
    return new PostedNames(this, source).mention(value);
  }

  @Override
  public String mention(Block block) {
    return new PostedNames(this, source).mention(block);
  }

  private void number(Block block) {
    if (block.isAttached()) {
      slots.numberFunction(block.parent().parentOp());
    }
  }

  @Override
  public String describe(Operation op) {
    if (op.kind() instanceof DebugRecordOp record) {
      return "#" + record.keyword();
    }
    return op.kind() instanceof Instruction instruction ? instruction.mnemonic() : op.kind().name();
  }

  @Override
  public String functionName(Operation function) {
    GlobalSymbol symbol = FunctionHeader.of(function).symbol();
    return Objects.toString(symbol.name(), Integer.toString(symbol.inputNumber()));
  }

  @Override
  public @Nullable SourceLocation sourceOf(Operation op) {
    return SourceLocations.of(op);
  }
}
