package dev.stride.core.pipeline;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Violation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.DeadlineException;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request from text to text. One thread calls {@link #run}; another may {@link #abandon} it at
 * any time. Compilations share nothing that changes.
 */
public final class Compilation {
  private final CompileJob job;
  private final Budget budget;
  private final Diagnostics diagnostics;
  private final Progress progress = new Progress();

  public Compilation(CompileJob job, Budget budget) {
    this.job = job;
    this.budget = budget;
    this.diagnostics = new Diagnostics(job.source());
  }

  /** Does the work. Whatever goes wrong, it returns a result and does not throw. */
  public CompileResult run() {
    try {
      return compile();
    } catch (InvalidInputException invalid) {
      return refused(invalid);
    } catch (PipelineException wrong) {
      return failure(
          CompileResult.Cause.WRONG_PIPELINE,
          error("wrong-language", wrong.getMessage(), null),
          null);
    } catch (DeadlineException late) {
      return abandon();
    } catch (PassFault fault) {
      String message = String.valueOf(fault.getMessage());
      return failure(
          CompileResult.Cause.FAULT, error("internal-error", message, fault.pass()), fault);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError bug) {
      String message =
          "an internal error (%s) occurred while %s"
              .formatted(bug.getClass().getSimpleName(), progress.activity());
      return failure(
          CompileResult.Cause.FAULT, error("internal-error", message, progress.pass()), bug);
    }
  }

  /** Tells the working thread to stop, and at once reports a timeout with the progress so far. */
  public CompileResult abandon() {
    budget.cancel();
    List<String> finished =
        progress.metrics().passes().stream().map(CompileMetrics.PassRun::name).toList();
    String message =
        "the deadline passed while %s; finished passes: %s"
            .formatted(
                progress.activity(), finished.isEmpty() ? "none" : String.join(", ", finished));
    return failure(CompileResult.Cause.TIMEOUT, error("timeout", message, progress.pass()), null);
  }

  private CompileResult compile() {
    budget.checkDeadline();
    progress.enter(Progress.Phase.PARSE);
    Language detected = InputSniffer.languageOf(job.source(), job.pipeline().likelyLanguage());
    Language language = Objects.requireNonNullElse(job.language(), detected);
    progress.setLanguage(language);
    Syntax syntax = language == Language.LLVM ? new LlvmSyntax(job) : new MlirSyntax(job);
    requirePassesApply(language);
    Workspace workspace = new Workspace(job, syntax, readVerified(syntax), diagnostics, progress);
    PassManager passes = new PassManager(workspace);
    passes.run();
    TextBuffer output = passes.output().finish();
    TextBuffer ir = job.has(Option.OUTPUT_ONLY) ? new TextBuffer(budget, 0) : workspace.print();
    return new CompileResult.Success(
        language,
        ir,
        output,
        passes.published(),
        passes.snapshots(),
        diagnostics.list(),
        progress.metrics());
  }

  private void requirePassesApply(Language language) {
    for (Pipeline.Step step : job.pipeline().steps()) {
      if (!step.pass().languages().contains(language)) {
        throw new PipelineException(
            "the pass '%s' does not apply to the language '%s'"
                .formatted(step.pass().name(), language.spelling()));
      }
    }
  }

  private List<IrModule> readVerified(Syntax syntax) {
    List<IrModule> modules = new ArrayList<>();
    int operations = 0;
    for (Syntax.Chunk chunk : syntax.split(budget, diagnostics)) {
      Context context = new Context(budget);
      try {
        progress.enter(Progress.Phase.PARSE);
        IrModule module = syntax.read(chunk, context, diagnostics);
        progress.enter(Progress.Phase.VERIFY);
        operations += syntax.verifier(budget).verify(module.root());
        modules.add(module);
      } catch (Violation violation) {
        Notation notation = syntax.notation(context);
        throw new InvalidInputException(
            violation.code(),
            violation.op().position(),
            violation.describe(notation),
            notation.sourceOf(violation.op()));
      }
    }
    progress.setOperationsBefore(operations);
    return modules;
  }

  private CompileResult refused(InvalidInputException invalid) {
    int position = invalid.position();
    SourceText source = job.source();
    SourceText.Position place =
        source.locate(position == SourceText.NO_POSITION ? source.start() : position);
    Diagnostic error =
        new Diagnostic(
            Severity.ERROR,
            invalid.code().spelling(),
            invalid.getMessage()
                + (progress.language() == Language.MLIR
                    ? new MlirSyntax(job).adviceFor(invalid.code())
                    : ""),
            progress.pass(),
            place,
            invalid.source());
    return failure(CompileResult.Cause.INVALID_INPUT, error, null);
  }

  private static Diagnostic error(String code, String message, @Nullable String pass) {
    return new Diagnostic(Severity.ERROR, code, message, pass, null, null);
  }

  private CompileResult failure(
      CompileResult.Cause cause, Diagnostic error, @Nullable Throwable exception) {
    List<Diagnostic> all = new ArrayList<>(List.of(error));
    all.addAll(diagnostics.list());
    return new CompileResult.Failure(
        cause, error.message(), progress.language(), all, progress.metrics(), exception);
  }
}
