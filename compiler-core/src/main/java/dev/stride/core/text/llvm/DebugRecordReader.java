package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads debug records, and the calls of {@code llvm.dbg.*} that they replaced in LLVM 19. */
final class DebugRecordReader {
  private static final WordTable<DebugRecordOp> RECORDS =
      WordTable.of(DebugRecordOp.ALL, DebugRecordOp::keyword);

  private static final WordTable<DebugRecordOp> INTRINSICS =
      new WordTable<>(
          Map.of(
              "llvm.dbg.value", DebugRecordOp.VALUE,
              "llvm.dbg.declare", DebugRecordOp.DECLARE,
              "llvm.dbg.assign", DebugRecordOp.ASSIGN,
              "llvm.dbg.label", DebugRecordOp.LABEL));

  private final Readers readers;
  private final Tokens tokens;

  /** Whether arguments are those of a call, where each starts with {@code metadata}. */
  private boolean inCall;

  DebugRecordReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
  }

  /** Whether calls of this function are read as records, which leaves its declaration unused. */
  static boolean isDebugIntrinsic(GlobalSymbol symbol) {
    return symbol.isReserved() && INTRINSICS.spellings().contains(String.valueOf(symbol.name()));
  }

  /** {@code #dbg_value(...)} and its like. */
  Operation record() {
    int position = tokens.start;
    DebugRecordOp kind = tokens.findName(RECORDS);
    if (kind == null) {
      throw tokens.expected(
          "a debug record", RECORDS.spellings().stream().map(word -> "#" + word).toList());
    }
    inCall = false;
    Operation record = arguments(kind);
    tokens.expect(',');
    record.setLocation(readers.metadata.node()).setPosition(position);
    tokens.expect(')');
    return record;
  }

  /** The record for a call, if its callee comes next and is one of the intrinsics. */
  @Nullable Operation acceptIntrinsicCall() {
    DebugRecordOp kind = tokens.is(Token.GLOBAL) ? tokens.findName(INTRINSICS) : null;
    if (kind == null) {
      return null;
    }
    inCall = true;
    Operation record = arguments(kind);
    tokens.expect(')');
    readers.attributeGroups.read(alignment -> {});
    return record;
  }

  private Operation arguments(DebugRecordOp kind) {
    tokens.advance();
    tokens.expect('(');
    Operation record = new Operation(tokens.context, kind);
    if (kind == DebugRecordOp.LABEL) {
      startArgument();
      return record.setProperties(new DebugRecord(readers.metadata.node(), null, false, null));
    }
    startArgument();
    boolean isList = tokens.is(Token.METADATA_NAME) && tokens.isNamed("DIArgList");
    List<Value> operands = isList ? argumentList() : List.of(readers.metadataOrValue());
    skipObsoleteOffset();
    MetadataNode variable = nextNode();
    MetadataNode expression = nextNode();
    DebugRecord.Assignment assignment = null;
    if (kind == DebugRecordOp.ASSIGN) {
      MetadataNode id = nextNode();
      tokens.expect(',');
      startArgument();
      operands = new ArrayList<>(operands);
      operands.add(readers.metadataOrValue());
      assignment = new DebugRecord.Assignment(id, nextNode());
    }
    return record
        .setOperands(operands)
        .setProperties(new DebugRecord(variable, expression, isList, assignment));
  }

  private List<Value> argumentList() {
    tokens.advance();
    tokens.expect('(');
    return tokens.listUntil(')', () -> readers.value(readers.types.type()));
  }

  /** Until LLVM 6, {@code llvm.dbg.value} had an offset, which was always {@code i64 0}. */
  private void skipObsoleteOffset() {
    if (!inCall) {
      return;
    }
    int comma = tokens.start;
    if (tokens.accept(',') && tokens.accept(Token.INTEGER_TYPE)) {
      tokens.unsignedInteger(0);
    } else {
      tokens.seek(comma);
    }
  }

  private MetadataNode nextNode() {
    tokens.expect(',');
    startArgument();
    return readers.metadata.node();
  }

  private void startArgument() {
    if (inCall) {
      tokens.expect("metadata");
    }
  }
}
