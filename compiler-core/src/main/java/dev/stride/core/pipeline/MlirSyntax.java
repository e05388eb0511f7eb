package dev.stride.core.pipeline;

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
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.mlir.MlirNotation;
import dev.stride.core.text.mlir.MlirPrinter;
import dev.stride.core.text.mlir.MlirReader;
import java.util.ArrayList;
import java.util.List;

/** MLIR, as one module or in chunks. */
record MlirSyntax(CompileJob job) implements Syntax {
  private static final String MARKER = "// -----";

  /** What a chunk takes before it has any operation. */
  private static final int BYTES_PER_CHUNK = 8 << 10;

  /**
   * A marker anywhere, as for mlir-opt, or an older form of the banner that it prints between
   * passes.
   */
  private static final List<String> SEPARATORS = List.of(MARKER, "// *** IR Dump ", "// IR Dump ");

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
        to = nextSeparator(from)) {
      budget.allocate(BYTES_PER_CHUNK);
      chunks.add(new Chunk(from, to));
      from = Bytes.indexOfEither(bytes, to, '\n', '\r');
    }
    chunks.add(new Chunk(from, bytes.length));
    return chunks;
  }

  private int nextSeparator(int from) {
    byte[] bytes = job.source().bytes();
    int at = Bytes.indexOfEither(bytes, from, '/', '/');
    while (at < bytes.length && !isSeparator(bytes, at)) {
      at = Bytes.indexOfEither(bytes, at + 1, '/', '/');
    }
    return at;
  }

  private static boolean isSeparator(byte[] bytes, int at) {
    for (String separator : SEPARATORS) {
      int matched = 0;
      while (matched < separator.length()
          && at + matched < bytes.length
          && bytes[at + matched] == separator.charAt(matched)) {
        matched++;
      }
      if (matched == separator.length()) {
        return true;
      }
    }
    return false;
  }

  /** What to add to the message of an error. */
  String adviceFor(ErrorCode code) {
    boolean hasChunks =
        code == ErrorCode.REDEFINITION
            && !job.has(Option.SPLIT_INPUT_FILE)
            && nextSeparator(0) < job.source().bytes().length;
    return hasChunks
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
      out.append(MARKER).append('\n').append(chunk.bytes(), 0, chunk.length());
    }
    return out;
  }

  @Override
  public Notation notation(Context context) {
    return new MlirNotation(context);
  }
}
