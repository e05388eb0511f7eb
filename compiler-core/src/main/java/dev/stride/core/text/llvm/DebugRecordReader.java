package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.metadata.MDNode;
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
  private final TokenStream tokens;

  /** Whether this is an intrinsic call, whose arguments each start with {@code metadata}. */
  private boolean inCall;

  DebugRecordReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
  }

  /** Returns true if calls of this function become debug records, so that it is not declared. */
  static boolean isDebugIntrinsic(GlobalSymbol symbol) {
    return symbol.isReserved() && INTRINSICS.spellings().contains(String.valueOf(symbol.name()));
  }

  /** Reads a debug record such as {@code #dbg_value(...)}. */
  Operation read() {
    int position = tokens.start;
    DebugRecordOp kind = tokens.findName(RECORDS);
    if (kind == null) {
      throw tokens.expected(
          "a debug record", RECORDS.spellings().stream().map(word -> "#" + word).toList());
    }
    inCall = false;
    Operation record = readArguments(kind);
    tokens.expect(',');
    record.setLoc(readers.metadata.readNode()).setPosition(position);
    tokens.expect(')');
    return record;
  }

  /** Reads the rest of a call as a record, or returns null if the callee is no debug intrinsic. */
  @Nullable Operation acceptIntrinsicCall() {
    DebugRecordOp kind = tokens.is(Token.GLOBAL) ? tokens.findName(INTRINSICS) : null;
    if (kind == null) {
      return null;
    }
    inCall = true;
    Operation record = readArguments(kind);
    tokens.expect(')');
    readers.attributeGroups.read(alignment -> {});
    return record;
  }

  private Operation readArguments(DebugRecordOp kind) {
    tokens.advance();
    tokens.expect('(');
    Operation record = new Operation(tokens.context, kind);
    if (kind == DebugRecordOp.LABEL) {
      startArgument();
      return record.setProperties(new DebugRecord(readers.metadata.readNode(), null, false, null));
    }
    startArgument();
    boolean isList = tokens.is(Token.METADATA_NAME) && tokens.isNamed("DIArgList");
    List<Value> operands = isList ? readArgList() : List.of(readers.readMetadataOrValue());
    skipObsoleteOffset();
    MDNode variable = readNextNode();
    MDNode expression = readNextNode();
    DebugRecord.Assignment assignment = null;
    if (kind == DebugRecordOp.ASSIGN) {
      MDNode id = readNextNode();
      tokens.expect(',');
      startArgument();
      operands = new ArrayList<>(operands);
      operands.add(readers.readMetadataOrValue());
      assignment = new DebugRecord.Assignment(id, readNextNode());
    }
    return record
        .setOperands(operands)
        .setProperties(new DebugRecord(variable, expression, isList, assignment));
  }

  private List<Value> readArgList() {
    tokens.advance();
    tokens.expect('(');
    return tokens.readList(')', () -> readers.readValue(readers.types.read()));
  }

  /** Skips the offset argument that {@code llvm.dbg.value} had before LLVM 6. It must be 0. */
  private void skipObsoleteOffset() {
    if (!inCall) {
      return;
    }
    int comma = tokens.start;
    if (tokens.accept(',') && tokens.accept(Token.INTEGER_TYPE)) {
      tokens.readUnsigned(0);
    } else {
      tokens.seek(comma);
    }
  }

  private MDNode readNextNode() {
    tokens.expect(',');
    startArgument();
    return readers.metadata.readNode();
  }

  private void startArgument() {
    if (inCall) {
      tokens.expect("metadata");
    }
  }
}
