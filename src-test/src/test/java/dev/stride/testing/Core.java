package dev.stride.testing;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Option;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.core.pipeline.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmReader;
import java.util.List;
import java.util.Set;

/** Calls the compiler directly, with no service around it. */
public final class Core {
  private Core() {}

  public static CompileResult compile(String ir, String passes, Option... options) {
    return compileAs(null, ir, passes, options);
  }

  public static CompileResult compileAs(
      Language language, String ir, String passes, Option... options) {
    Pipeline pipeline = Pipeline.parse(List.of(passes), PassRegistry.STANDARD);
    return new Compilation(
            new CompileJob(SourceText.of(ir), "<stdin>", language, pipeline, Set.of(options)),
            Budget.unlimited())
        .run();
  }

  public static CompileResult.Success success(String ir, String passes, Option... options) {
    CompileResult result = compile(ir, passes, options);
    if (result instanceof CompileResult.Failure failure) {
      throw new AssertionError(failure.diagnostics().toString(), failure.exception());
    }
    return (CompileResult.Success) result;
  }

  public static String ir(String ir, String passes, Option... options) {
    return success(ir, passes, options).ir().toString();
  }

  public static IrModule read(SourceText source) {
    return LlvmReader.read(source, new Context(Budget.unlimited()), new Diagnostics(source));
  }
}
