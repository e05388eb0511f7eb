package dev.stride.core.transform.polyhedral;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A notation that calls a value as its user does: by its debug information, or else as posted. */
record SourceNames(Notation printed) implements Notation {
  /** What clang and the passes append to a variable's name, as in {@code i.0} or {@code n.addr}. */
  private static final Pattern SUFFIXES = Pattern.compile("(?<=.)(\\.(\\d+|addr|lcssa\\d*))++$");

  /** Returns the name without a sigil. A number gets a letter before it. */
  String of(Value value) {
    String variable = variableOf(value);
    if (variable != null) {
      return variable;
    }
    String posted = printed.describeAsPosted(value);
    String name = (posted.matches("[%@].+") ? posted : printed.describe(value)).substring(1);
    return name.matches("\\d.*") ? "v" + name : SUFFIXES.matcher(name).replaceFirst("");
  }

  /** Returns the name of a variable of the source that holds just this value, or null. */
  static @Nullable String variableOf(Value value) {
    String earliest = null;
    int position = Integer.MAX_VALUE;
    OpOperand use = value instanceof LocalValue local ? local.firstDebugUse() : null;
    for (; use != null; use = use.nextUse()) {
      if (use.owner().properties() instanceof DebugRecord record
          && !DebugRecordOp.isAssignedAddress(use)
          && List.of().equals(DebugRecord.elementsOf(record.expression()))
          && record.entity().field("name") instanceof Metadata.Text name
          && !name.escaped().isEmpty()
          && use.owner().id() < position) {
        earliest = Escapes.decode(name.escaped());
        position = use.owner().id();
      }
    }
    return earliest;
  }

  @Override
  public String describe(Value value) {
    return "%" + of(value);
  }

  @Override
  public String describe(Type type) {
    return printed.describe(type);
  }

  @Override
  public String describe(Block block) {
    return printed.describeAsPosted(block);
  }

  @Override
  public String describe(Operation op) {
    return printed.describe(op);
  }

  @Override
  public void write(Value value, TextBuffer out) {
    out.appendUnicode(describe(value));
  }

  @Override
  public void write(Operation op, TextBuffer out) {
    printed.write(op, out);
  }

  @Override
  public String describeAsPosted(Value value) {
    return printed.describeAsPosted(value);
  }

  @Override
  public String functionName(Operation function) {
    return printed.functionName(function);
  }

  @Override
  public @Nullable SourceLocation sourceOf(Operation op) {
    return printed.sourceOf(op);
  }
}
