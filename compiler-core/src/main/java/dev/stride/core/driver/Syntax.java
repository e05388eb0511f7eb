package dev.stride.core.driver;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads, verifies and prints the language of one job. */
interface Syntax {
  /** The byte range of one module in the input. */
  record Chunk(int from, int to) {}

  /** Takes the printed parts of a module. Those of a lower {@code order} are listed first. */
  interface ScopeSink {
    void accept(int order, @Nullable String function, TextBuffer ir);
  }

  static Syntax of(Language language, CompileJob job) {
    return language == Language.LLVM ? new LlvmSyntax(job) : new MlirSyntax(job);
  }

  Language language();

  /** Splits the input into at least one chunk. */
  List<Chunk> split(Budget budget, Diagnostics diagnostics);

  IrModule read(Chunk chunk, Context context, Diagnostics diagnostics);

  ModuleVerifier verifier(Budget budget);

  /** Prints one module for each chunk, and nothing for one that is rejected. */
  TextBuffer print(List<IrModule> modules, Predicate<IrModule> isRejected, Budget budget);

  /** Prints the parts of a module that the language's own tool would show around a pass. */
  void printScopes(IrModule module, Pipeline.Step step, ScopeSink sink);

  /** Returns a new notation, which has numbered no value yet. */
  Notation notation(Context context);

  /** Estimates the length of the output for an input of the given length. */
  static int expectedLength(int inputLength) {
    return inputLength + inputLength / 16 + 256;
  }
}
