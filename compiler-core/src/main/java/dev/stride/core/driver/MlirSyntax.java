package dev.stride.core.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.dialect.MlirVerifier;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pipeline;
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
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads, verifies and prints MLIR, as one module or split into chunks. */
record MlirSyntax(CompileJob job) implements Syntax {
  /** The memory that a chunk takes before it has any operation. */
  private static final int BYTES_PER_CHUNK = 8 << 10;

  @Override
  public Language language() {
    return Language.MLIR;
  }

  @Override
  public List<Chunk> split(Budget budget, Diagnostics diagnostics) {
    if (job.settings().targetTriple() != null) {
      String message = "the setting targetTriple is for LLVM IR, and this is MLIR";
      diagnostics.warn("option-ignored", SourceText.NO_POSITION, message);
    }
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
    int from = separator + marker().length();
    while (hasDefaultMarker() && startsWith(from, "-")) {
      from++;
    }
    return from;
  }

  /** Finds the next marker or banner. As in mlir-opt, a marker counts anywhere in a line. */
  private int nextSeparator(int from) {
    byte[] bytes = job.source().bytes();
    String marker = marker();
    int at = from;
    while (at < bytes.length && !startsWith(at, marker) && !isBanner(at)) {
      at = hasDefaultMarker() ? Bytes.indexOfEither(bytes, at + 1, '/', '/') : at + 1;
    }
    return at;
  }

  /** Returns the marker with one byte of UTF-8 in each character. */
  private String marker() {
    return new String(job.settings().splitMarker().getBytes(UTF_8), ISO_8859_1);
  }

  private boolean hasDefaultMarker() {
    return job.settings().splitMarker().equals(JobSettings.DEFAULT_MARKER);
  }

  /** Matches the older forms of the banner that mlir-opt prints between passes. */
  private boolean isBanner(int at) {
    return hasDefaultMarker()
        && (startsWith(at, "// *** IR Dump ") || startsWith(at, "// IR Dump "));
  }

  private boolean startsWith(int at, String text) {
    return Bytes.startsWith(job.source().bytes(), at, text);
  }

  /** Returns advice on split input to append to an error's message, or an empty string. */
  String adviceFor(InvalidInputException error) {
    String marker = job.settings().splitMarker();
    if (job.has(Option.SPLIT_INPUT_FILE)) {
      boolean followsMarker =
          error.position() != SourceText.NO_POSITION
              && job.source().excerpt(error.position()).before().contains(marker);
      return followsMarker
          ? "; what follows '" + marker + "' on its line is code, so start a comment with '//'"
          : "";
    }
    return error.code() == ErrorCode.REDEFINITION && nextSeparator(0) < job.source().bytes().length
        ? "; set the option splitInputFile to compile each chunk between '"
            + marker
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
  public TextBuffer print(List<IrModule> modules, Predicate<IrModule> isRejected, Budget budget) {
    int expected = Syntax.expectedLength(job.source().bytes().length / modules.size());
    Function<IrModule, TextBuffer> printer =
        module -> isRejected.test(module) ? new TextBuffer(budget, 0) : print(module, expected);
    TextBuffer out = printer.apply(modules.get(0));
    for (IrModule module : modules.subList(1, modules.size())) {
      TextBuffer chunk = printer.apply(module);
      out.appendUnicode(job.settings().outputSplitMarker()).append('\n');
      out.append(chunk, 0, chunk.length());
      chunk.discard();
    }
    return out;
  }

  private TextBuffer print(IrModule module, int expectedLength) {
    return job.has(Option.LOCAL_SCOPE)
        ? MlirPrinter.printInLocalScope(module, style(), expectedLength)
        : MlirPrinter.print(module, style(), expectedLength);
  }

  private MlirPrinter.Style style() {
    return new MlirPrinter.Style(
        job.has(Option.GENERIC), job.has(Option.DEBUG_INFO) ? job.source() : null, job.name());
  }

  @Override
  public void printScopes(IrModule module, Pipeline.Step step, ScopeSink sink) {
    List<Operation> scopes = step.scopesIn(module);
    if (job.has(Option.PRINT_MODULE_SCOPE) || scopes.contains(module.root())) {
      sink.accept(0, null, print(module, 0));
    } else {
      Function<Operation, TextBuffer> printer = MlirPrinter.ofOperations(module, style());
      scopes.forEach(scope -> sink.accept(0, null, printer.apply(scope)));
    }
  }

  @Override
  public Notation notation(Context context) {
    return new MlirNotation(context);
  }
}
