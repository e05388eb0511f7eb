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

/** Reads a function's body, like {@code LLParser::parseFunctionBody}. */
final class BodyReader {
  private record Opcode(String word, Instruction kind) {}

  private static final WordTable<Opcode> OPCODES =
      WordTable.of(
          Instructions.ALL.stream()
              .flatMap(kind -> kind.keywords().stream().map(word -> new Opcode(word, kind)))
              .toList(),
          Opcode::word);

  private final Readers readers;
  private final TokenStream tokens;
  private final DebugRecordReader debugRecords;
  private final OperandReader operands;

  /** Whether the last instruction had a {@code !dbg}, in which case the line cache rarely hits. */
  private boolean hadDebugLoc;

  BodyReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.debugRecords = new DebugRecordReader(readers);
    this.operands = new OperandReader(readers, debugRecords);
  }

  /** Reads a body with its braces. The block {@code entry} already holds the parameters. */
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
      op = tokens.is(Token.DEBUG_RECORD) ? debugRecords.read() : readInstruction();
      if (op.hasTrait(Trait.DEBUG) && op.loc() == null) {
        dropUnlocated(op);
      } else {
        block.append(op);
      }
    } while (!op.hasTrait(Trait.TERMINATOR));
  }

  private void dropUnlocated(Operation record) {
    record.setOperands();
    String message =
        "a debug intrinsic without '!dbg' is invalid debug information and is left out";
    readers.diagnostics.warn("invalid-debug-info", record.position(), message);
  }

  private Operation readInstruction() {
    int position = tokens.start;
    boolean hasName = tokens.is(Token.LOCAL);
    Name name = null;
    int number = LocalScope.IMPLICIT;
    if (hasName) {
      name = tokens.nameOrNull();
      number = (int) tokens.number;
      tokens.advance();
      tokens.expect('=');
    }
    Operation op = cloneOrParse(hasName).setPosition(position);
    if (op.numResults() > 0) {
      readers.locals.define(op.result(), name, number, position);
    } else if (hasName) {
      throw tokens.typeError(position, "this %s has no result to name", op);
    }
    if (op.kind() instanceof CallOp) {
      readers.intrinsics.note(op);
    }
    return op;
  }

  private Operation cloneOrParse(boolean hasName) {
    int position = tokens.start;
    Operation op = hadDebugLoc ? null : readers.lines.lookup(position);
    if (op != null) {
      tokens.seek(readers.lines.end());
      return op;
    }
    Opcode opcode = tokens.accept(OPCODES);
    if (opcode == null) {
      throw noInstruction(hasName);
    }
    readers.locals.uses.clear();
    op = operands.read(opcode.kind(), opcode.word());
    readers.lines.insert(op, position, readers.locals.uses, tokens.start);
    hadDebugLoc = op.loc() != null;
    return op;
  }

  private InvalidInputException noInstruction(boolean hasName) {
    if (!hasName && (tokens.is(Token.LABEL) || tokens.is('}'))) {
      String format = "the block before '%s' does not end in a terminator such as 'br' or 'ret'";
      return tokens.error(ErrorCode.INVALID_TERMINATOR, format, tokens.spelling());
    }
    return tokens.expected(
        tokens.is(Token.END) ? "an instruction or '}'" : "an instruction", OPCODES.spellings());
  }
}
