package dev.stride.core.driver;

import dev.stride.core.dialect.MlirVerifier;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.mlir.MlirNotation;
import dev.stride.core.text.mlir.MlirPrinter;
import dev.stride.core.text.mlir.MlirReader;
import java.util.ArrayList;
import java.util.List;

/** Reads, verifies and prints MLIR, as one module or split into chunks. */
record MlirSyntax(CompileJob job) implements Syntax {
  private static final String MARKER = "// -----";

  /** The memory that a chunk takes before it has any operation. */
  private static final int BYTES_PER_CHUNK = 8 << 10;

  @Override
  public Language language() {
    return Language.MLIR;
  }

  @Override
  public List<Chunk> split(Budget budget, Diagnostics diagnostics) {
    byte[] bytes = job.source().bytes();
    List<Chunk> chunks = new ArrayList<>();
    int from = job.source().start();
    for (int to = job.has(Option.SPLIT_INPUT_FILE) ? nextSeparator(from) : bytes.length;
        to < bytes.length;
        to = nextSeparator(isBanner(from) ? from + 1 : from)) {
      budget.allocate(BYTES_PER_CHUNK);
      chunks.add(new Chunk(from, to));
      from = chunkAfter(to);
    }
    chunks.add(new Chunk(from, bytes.length));
    return chunks;
  }

  /** Returns where the next chunk starts: right after a marker, as in mlir-opt, or at a banner. */
  private int chunkAfter(int separator) {
    if (isBanner(separator)) {
      return separator;
    }
    int from = separator + MARKER.length();
    while (startsWith(from, "-")) {
      from++;
    }
    return from;
  }

  /** Finds the next marker or banner. As in mlir-opt, a marker counts anywhere in a line. */
  private int nextSeparator(int from) {
    byte[] bytes = job.source().bytes();
    int at = Bytes.indexOfEither(bytes, from, '/', '/');
    while (at < bytes.length && !startsWith(at, MARKER) && !isBanner(at)) {
      at = Bytes.indexOfEither(bytes, at + 1, '/', '/');
    }
    return at;
  }

  /** Matches the older forms of the banner that mlir-opt prints between passes. */
  private boolean isBanner(int at) {
    return startsWith(at, "// *** IR Dump ") || startsWith(at, "// IR Dump ");
  }

  private boolean startsWith(int at, String text) {
    byte[] bytes = job.source().bytes();
    int matched = 0;
    while (matched < text.length()
        && at + matched < bytes.length
        && bytes[at + matched] == text.charAt(matched)) {
      matched++;
    }
    return matched == text.length();
  }

  /** Returns advice on split input to append to an error's message, or an empty string. */
  String adviceFor(InvalidInputException error) {
    if (job.has(Option.SPLIT_INPUT_FILE)) {
      boolean followsMarker =
          error.position() != SourceText.NO_POSITION
              && job.source().excerpt(error.position()).before().contains(MARKER);
      return followsMarker
          ? "; what follows '" + MARKER + "' on its line is code, so start a comment with '//'"
          : "";
    }
    return error.code() == ErrorCode.REDEFINITION && nextSeparator(0) < job.source().bytes().length
        ? "; set the option splitInputFile to compile each chunk between '"
            + MARKER
            + "' lines alone"
        : "";
  }

  @Override
  public IrModule read(Chunk chunk, Context context, Diagnostics diagnostics) {
    return MlirReader.read(job.source(), chunk.from(), chunk.to(), context, diagnostics);
  }

  @Override
  public ModuleVerifier verifier(Budget budget) {
    return new MlirVerifier(budget);
  }

  @Override
  public TextBuffer print(List<IrModule> modules, Budget budget) {
    MlirPrinter.Style style =
        new MlirPrinter.Style(
            job.has(Option.GENERIC), job.has(Option.DEBUG_INFO) ? job.source() : null, job.name());
    int expected = Syntax.expectedLength(job.source().bytes().length / modules.size());
    TextBuffer out = MlirPrinter.print(modules.get(0), style, expected);
    for (IrModule module : modules.subList(1, modules.size())) {
      TextBuffer chunk = MlirPrinter.print(module, style, expected);
      out.append(MARKER).append('\n').append(chunk, 0, chunk.length());
      chunk.discard();
    }
    return out;
  }

  @Override
  public Notation notation(Context context) {
    return new MlirNotation(context);
  }
}
