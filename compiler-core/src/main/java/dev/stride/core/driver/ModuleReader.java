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
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.LineComments;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Parses and verifies the text of one job, and describes the errors in it. */
record ModuleReader(
    CompileJob job,
    Budget budget,
    Progress progress,
    Diagnostics diagnostics,
    List<InvalidInputException> laterErrors) {
  ModuleReader(CompileJob job, Budget budget, Progress progress) {
    this(job, budget, progress, new Diagnostics(job.source()), new ArrayList<>());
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

  /** Throws the first chunk's error once all have been read, and keeps those of the others. */
  private List<IrModule> readVerified(Syntax syntax) {
    List<IrModule> modules = new ArrayList<>();
    List<InvalidInputException> errors = new ArrayList<>();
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
        errors.add(invalid(violation, syntax.notation(context)));
      } catch (InvalidInputException invalid) {
        errors.add(invalid);
        if (invalid.code() == ErrorCode.TOO_LARGE) {
          // The chunks share the memory, so the others would fail for this one's sake.
          break;
        }
      }
    }
    if (!errors.isEmpty()) {
      laterErrors.addAll(errors.subList(1, errors.size()));
      throw errors.get(0);
    }
    progress.setOperationsBefore(operations);
    return modules;
  }

  private static InvalidInputException invalid(VerifierException violation, Notation notation) {
    Operation op = violation.op();
    return new InvalidInputException(
        violation.code(), op.position(), violation.describe(notation), notation.sourceOf(op));
  }

  /** Adds the errors of the chunks after the first that failed to the diagnostics. */
  void reportLaterErrors(String prefix) {
    for (InvalidInputException later : laterErrors) {
      diagnostics.report(
          Severity.ERROR,
          later.code().spelling(),
          later.position(),
          null,
          () -> describe(later, prefix).message(),
          later::source);
    }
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
