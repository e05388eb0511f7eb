package dev.stride.core.rewrite;

import dev.stride.core.Fixtures;
import dev.stride.core.dialect.MlirVerifier;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.Verifier;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.llvm.LlvmPrinter;
import dev.stride.core.text.mlir.MlirPrinter;
import dev.stride.core.text.mlir.MlirReader;

/** The first function of a module in either language, with a rewriter for it. */
record EditedFunction(IrModule module, Language language, Rewriter rewriter) {
  static EditedFunction llvm(String text) {
    return of(Fixtures.read(text), Language.LLVM);
  }

  static EditedFunction mlir(String text) {
    SourceText source = SourceText.of(text);
    Context context = new Context(Budget.unlimited());
    return of(
        MlirReader.read(source, 0, source.bytes().length, context, new Diagnostics(source)),
        Language.MLIR);
  }

  private static EditedFunction of(IrModule module, Language language) {
    return new EditedFunction(module, language, new Rewriter(module.context()));
  }

  Region body() {
    return module.functions().get(0).body();
  }

  Block block(int index) {
    return body().cfg().block(index);
  }

  Value argument(int index) {
    return body().entry().arguments().get(index);
  }

  /** Verifies the module, and prints it. */
  String print() {
    Budget budget = Budget.unlimited();
    if (language == Language.MLIR) {
      new MlirVerifier(budget).verify(module.root());
      return MlirPrinter.print(module, new MlirPrinter.Style(false, null, "test"), 0).toString();
    }
    new Verifier(budget).verify(module.root());
    TextBuffer out = new TextBuffer(budget, 0);
    LlvmPrinter.print(module, "test", out);
    return out.toString();
  }
}
