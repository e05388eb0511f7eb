package dev.stride.core.driver;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.LineComments;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Parses and verifies the text of one job, and describes the errors in it. */
record ModuleReader(CompileJob job, Budget budget, Progress progress, Diagnostics diagnostics) {
  ModuleReader(CompileJob job, Budget budget, Progress progress) {
    this(job, budget, progress, new Diagnostics(job.source()));
  }

  Workspace read() {
    progress.enter(Progress.Phase.PARSE);
    Language detected = InputSniffer.languageOf(job.source(), job.pipeline().likelyLanguage());
    Language language = Objects.requireNonNullElse(job.language(), detected);
    progress.setLanguage(language);
    Syntax syntax = language == Language.LLVM ? new LlvmSyntax(job) : new MlirSyntax(job);
    requirePassesApply(language);
    return new Workspace(job, syntax, readVerified(syntax), diagnostics, progress);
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
      } catch (VerifierException violation) {
        Notation notation = syntax.notation(context);
        Operation op = violation.op();
        throw new InvalidInputException(
            violation.code(), op.position(), violation.describe(notation), notation.sourceOf(op));
      }
    }
    progress.setOperationsBefore(operations);
    return modules;
  }

  Diagnostic describe(InvalidInputException invalid, String prefix) {
    SourceText source = job.source();
    int offset = invalid.position() == SourceText.NO_POSITION ? source.start() : invalid.position();
    String advice =
        progress.language() == Language.MLIR ? new MlirSyntax(job).adviceFor(invalid) : "";
    advice += LineComments.adviceFor(source.bytes(), invalid.code());
    String code = invalid.code().spelling();
    String message = prefix + invalid.getMessage() + advice;
    return new Diagnostic(
        Severity.ERROR, code, message, progress.pass(), source.locate(offset), invalid.source());
  }
}
