package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.SequentialOnlyException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads parts of a module on one of several threads. It reads the functions and the numbered
 * metadata, which are nearly all of the text, and skips the lines that must be read in order.
 */
final class PartitionReader {
  /** A top-level entity that was skipped, and where the one after it is expected. */
  record Skipped(int from, int to) {}

  /** What a part of the text holds, each list in order. */
  record Partition(
      List<Operation> functions,
      List<Operation> intrinsicCalls,
      List<MDNode> metadata,
      List<Skipped> skipped) {}

  final Readers readers;
  private final TokenStream tokens;
  private final BodyReader bodies;

  PartitionReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.bodies = new BodyReader(readers);
  }

  /** Returns true if a line looks like the start of a function or of a numbered node. */
  static boolean startsEntity(byte[] text, int at) {
    return Bytes.startsWith(text, at, "define ")
        || Bytes.startsWith(text, at, "declare ")
        || (text[at] == '!' && at + 1 < text.length && Characters.isDigit(text[at + 1]));
  }

  Partition read(int from, int to) {
    List<Operation> functions = new ArrayList<>();
    List<Skipped> skipped = new ArrayList<>();
    tokens.seek(from);
    while (tokens.start < to) {
      if (tokens.is(Token.METADATA_NUMBER)) {
        readers.metadata.readDefinition();
      } else if (FunctionReader.isAhead(tokens)) {
        functions.add(FunctionReader.read(readers, bodies));
      } else {
        skipped.add(skipLine());
      }
    }
    SequentialOnlyException.unless(tokens.start == to);
    return new Partition(
        functions, readers.intrinsics.takeCalls(), readers.metadata.takeDefinitions(), skipped);
  }

  /** Skips an entity that no function depends on while it is read. */
  private Skipped skipLine() {
    SequentialOnlyException.unless(
        tokens.is("attributes") || tokens.is(Token.METADATA_NAME) || tokens.is(Token.SUMMARY));
    int from = tokens.start;
    tokens.seek(Bytes.indexOfEither(tokens.text, from, '\n', '\r'));
    return new Skipped(from, tokens.start);
  }
}
