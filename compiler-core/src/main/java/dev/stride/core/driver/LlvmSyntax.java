package dev.stride.core.driver;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Verifier;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.llvm.LlvmNotation;
import dev.stride.core.text.llvm.LlvmPrinter;
import dev.stride.core.text.llvm.LlvmReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads, verifies and prints LLVM IR. */
record LlvmSyntax(CompileJob job) implements Syntax {
  @Override
  public Language language() {
    return Language.LLVM;
  }

  @Override
  public List<Chunk> split(Budget budget, Diagnostics diagnostics) {
    if (job.has(Option.GENERIC) || job.has(Option.SPLIT_INPUT_FILE)) {
      String message = "the options generic and splitInputFile are for MLIR, and this is LLVM IR";
      diagnostics.warn("option-ignored", SourceText.NO_POSITION, message);
    }
    return List.of(new Chunk(job.source().start(), job.source().bytes().length));
  }

  @Override
  public IrModule read(Chunk chunk, Context context, Diagnostics diagnostics) {
    return LlvmReader.read(job.source(), job.settings().targetTriple(), context, diagnostics);
  }

  @Override
  public ModuleVerifier verifier(Budget budget) {
    return new Verifier(budget);
  }

  @Override
  public TextBuffer print(List<IrModule> modules, Predicate<IrModule> isRejected, Budget budget) {
    TextBuffer out = new TextBuffer(budget, Syntax.expectedLength(job.source().bytes().length));
    LlvmPrinter.print(modules.get(0), job.name(), out);
    return out;
  }

  @Override
  public void printScopes(IrModule module, Pipeline.Step step, ScopeSink sink) {
    Budget budget = module.context().budget();
    Notation names = notation(module.context());
    Set<String> wanted = job.settings().printFunctions();
    List<Operation> functions = new ArrayList<>(module.functions());
    functions.removeIf(each -> !wanted.isEmpty() && !wanted.contains(names.functionName(each)));
    if (job.has(Option.PRINT_MODULE_SCOPE)) {
      if (wanted.isEmpty() || !functions.isEmpty()) {
        sink.accept(0, null, print(List.of(module), any -> false, budget));
      }
      return;
    }
    TextBuffer all = new TextBuffer(budget, 0);
    Consumer<Operation> printer = LlvmPrinter.ofFunctions(module, all);
    for (int index = 0; index < functions.size(); index++) {
      int from = all.length();
      printer.accept(functions.get(index));
      int length = all.length() - from;
      TextBuffer one = new TextBuffer(budget, length).append(all, from, length);
      sink.accept(index, names.functionName(functions.get(index)), one);
    }
    all.discard();
  }

  @Override
  public Notation notation(Context context) {
    return new LlvmNotation(context, job.source());
  }
}
