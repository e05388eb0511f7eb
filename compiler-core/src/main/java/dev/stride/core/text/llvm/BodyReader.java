package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.Instructions;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import org.jspecify.annotations.Nullable;

/** Reads a function's blocks and instructions. */
final class BodyReader {
  private record Opening(String word, Instruction kind) {}

  private static final WordTable<Opening> OPENINGS =
      WordTable.of(
          Instructions.ALL.stream()
              .flatMap(kind -> kind.keywords().stream().map(word -> new Opening(word, kind)))
              .toList(),
          Opening::word);

  private final Readers readers;
  private final Tokens tokens;
  private final DebugRecordReader debugRecords;
  private final OperandReader operands;

  /** Whether the last instruction had a location, which makes nearly every line differ. */
  private boolean isLocated;

  BodyReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.debugRecords = new DebugRecordReader(readers);
    this.operands = new OperandReader(readers, debugRecords);
  }

  /** Reads from brace to brace. {@code entry} already has the function's parameters. */
  void read(Operation function, Block entry) {
    tokens.expect('{');
    readBlock(function.body(), entry);
    while (!tokens.accept('}')) {
      if (tokens.is(Token.LABEL) || !readers.acceptUseListOrder()) {
        readBlock(function.body(), null);
      }
    }
    readers.locals.requireDefinitions();
    readers.blockAddresses.resolveIn(FunctionHeader.of(function).address(), readers.locals);
  }

  private void readBlock(Region body, @Nullable Block entry) {
    boolean labelled = tokens.is(Token.LABEL);
    Name name = labelled ? tokens.nameOrNull() : null;
    int number = labelled ? (int) tokens.number : LocalScope.IMPLICIT;
    Block block = readers.locals.defineBlock(entry, name, number, tokens.start);
    tokens.accept(Token.LABEL);
    body.append(block);
    Operation op;
    do {
      op = tokens.is(Token.DEBUG_RECORD) ? debugRecords.record() : instruction();
      if (op.is(Trait.DEBUG) && op.location() == null) {
        dropUnlocated(op);
      } else {
        block.append(op);
      }
    } while (!op.is(Trait.TERMINATOR));
  }

  private void dropUnlocated(Operation record) {
    record.setOperands();
    String message =
        "a debug intrinsic without '!dbg' is invalid debug information and is left out";
    readers.diagnostics.warn("invalid-debug-info", record.position(), message);
  }

  private Operation instruction() {
    int position = tokens.start;
    boolean isAssigned = tokens.is(Token.LOCAL);
    Name name = null;
    int number = LocalScope.IMPLICIT;
    if (isAssigned) {
      name = tokens.nameOrNull();
      number = (int) tokens.number;
      tokens.advance();
      tokens.expect('=');
    }
    Operation op = recallOrParse(isAssigned).setPosition(position);
    if (op.resultCount() > 0) {
      readers.locals.define(op.result(), name, number, position);
    } else if (isAssigned) {
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, "this %s has no result to name", op);
    }
    if (op.kind() instanceof CallOp) {
      readers.intrinsics.note(op);
    }
    return op;
  }

  private Operation recallOrParse(boolean isAssigned) {
    int position = tokens.start;
    Operation op = isLocated ? null : readers.lines.recall(position);
    if (op != null) {
      tokens.seek(readers.lines.end());
      return op;
    }
    Opening opening = tokens.accept(OPENINGS);
    if (opening == null) {
      throw noInstruction(isAssigned);
    }
    readers.locals.uses.clear();
    op = operands.read(opening.kind(), opening.word());
    readers.lines.remember(op, position, readers.locals.uses, tokens.start);
    isLocated = op.location() != null;
    return op;
  }

  private InvalidInputException noInstruction(boolean isAssigned) {
    if (!isAssigned && (tokens.is(Token.LABEL) || tokens.is('}'))) {
      String format = "the block before '%s' does not end in a terminator such as 'br' or 'ret'";
      return tokens.error(ErrorCode.INVALID_TERMINATOR, format, tokens.spelling());
    }
    return tokens.expected(
        tokens.is(Token.END) ? "an instruction or '}'" : "an instruction", OPENINGS.spellings());
  }
}
