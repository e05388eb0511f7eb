package dev.stride.testing;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmNotation;
import dev.stride.core.text.llvm.LlvmReader;
import dev.stride.core.text.mlir.MlirReader;
import dev.stride.core.validate.ModulePair;
import dev.stride.core.validate.TranslationValidator;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.ValidationOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Calls the compiler directly, with no service around it. */
public final class Core {
  /** What turns the output of a front end into clean loops. */
  public static final String CLEANUP =
      "mem2reg,instsimplify,early-cse,simplifycfg,loop-simplify,lcssa,licm,dce";

  private Core() {}

  public static CompileResult compile(String ir, String passes, Option... options) {
    return compileAs(null, ir, passes, options);
  }

  public static CompileResult compileAs(
      Language language, String ir, String passes, Option... options) {
    return new Compilation(job(ir, language, passes, options), Budget.unlimited()).run();
  }

  public static CompileJob job(String ir, Language language, String passes, Option... options) {
    Pipeline pipeline = Pipeline.parse(List.of(passes), PassRegistry.STANDARD);
    return new CompileJob(SourceText.of(ir), "<stdin>", language, pipeline, Set.of(options));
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

  /** Runs a function; buffers are only those that the arguments spell out. */
  public static CompileResult.Executed run(String ir, String function, Object... arguments) {
    CompileResult result =
        new RunTask(
                job(ir, "ir"),
                new FunctionRun.Request(function, Arrays.asList(arguments), List.of(), true),
                Budget.unlimited())
            .run();
    if (result instanceof CompileResult.Failure failure) {
      throw new AssertionError(failure.diagnostics().toString(), failure.exception());
    }
    return (CompileResult.Executed) result;
  }

  /** What a module's {@code main} prints. It must return. */
  public static String printed(String ir) {
    CompileResult.Executed run = run(ir, "main");
    if (run.report().outcome().kind() != RunOutcome.Kind.RETURNED) {
      throw new AssertionError(run.detail() + " " + run.diagnostics());
    }
    return run.report().printed().getOrDefault("stdout", "");
  }

  public static CompileJob job(String ir, String name) {
    return new CompileJob(SourceText.of(ir), name, null, new Pipeline(List.of()), Set.of());
  }

  /** Compares two modules as {@code /v1/compare} does. */
  public static Validation compare(String before, String after) {
    CompileResult result =
        new CompareTask(
                job(before, "before"),
                job(after, "after"),
                ValidationOptions.DEFAULT,
                Budget.unlimited())
            .run();
    if (result instanceof CompileResult.Failure failure) {
      throw new AssertionError(failure.diagnostics().toString(), failure.exception());
    }
    return result.validation();
  }

  /** Compares two modules of LLVM IR with less effort. */
  public static Validation compare(String before, String after, long steps) {
    try (ModulePair versions =
        new ModulePair(version(before), version(after), ModulePair.Origin.OWN_PASSES)) {
      return TranslationValidator.of(
          versions, name -> true, ValidationOptions.DEFAULT.withSteps(steps));
    }
  }

  private static ModulePair.Version version(String ir) {
    SourceText source = SourceText.of(ir);
    IrModule module = read(source);
    return new ModulePair.Version(module, new LlvmNotation(module.context(), source), source);
  }

  public static IrModule readMlir(SourceText source) {
    return MlirReader.read(
        source, 0, source.bytes().length, new Context(Budget.unlimited()), new Diagnostics(source));
  }

  public static IrModule read(SourceText source) {
    return LlvmReader.read(source, new Context(Budget.unlimited()), new Diagnostics(source));
  }
}
