package dev.stride.core.driver;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.pass.UpstreamTool;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.LineComments;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    Syntax syntax = Syntax.of(language, job);
    requirePassesApply(language);
    Map<IrModule, InvalidInputException> rejected = new LinkedHashMap<>();
    return new Workspace(
        job, syntax, readVerified(syntax, rejected), diagnostics, progress, rejected);
  }

  private void requirePassesApply(Language language) {
    for (Pipeline.Step step : job.pipeline().steps()) {
      if (!step.pass().languages().contains(language)) {
        String name = step.pass().name();
        UpstreamTool tool = UpstreamTool.of(language);
        String advice =
            tool.hasPass(name) ? " in Stride; use a pipe: " + tool.pipe(name, List.of()) : "";
        throw new PipelineException(
            "the pass '%s' does not apply to the language '%s'%s"
                .formatted(name, language.spelling(), advice));
      }
    }
  }

  /**
   * Throws the first chunk's error once all have been read, and keeps those of the others. If the
   * job keeps going, an empty module that is {@code rejected} stands for each such chunk instead.
   */
  private List<IrModule> readVerified(
      Syntax syntax, Map<IrModule, InvalidInputException> rejected) {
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
      if (!errors.isEmpty() && job.keepsGoingAfter(errors.get(0), syntax.language())) {
        Syntax.Chunk nothing = new Syntax.Chunk(chunk.to(), chunk.to());
        IrModule empty = syntax.read(nothing, new Context(budget), diagnostics);
        modules.add(empty);
        rejected.put(empty, errors.remove(0));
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
    laterErrors.forEach(later -> report(later, prefix));
  }

  /** Adds the error of one chunk to the diagnostics. */
  void report(InvalidInputException error, String prefix) {
    InvalidInputException blamed = PastedText.blameColours(error, job.source());
    diagnostics.report(
        Severity.ERROR,
        blamed.code().spelling(),
        blamed.position(),
        null,
        () -> describe(blamed, prefix).message(),
        blamed::source);
  }

  Diagnostic describe(InvalidInputException error, String prefix) {
    SourceText source = job.source();
    InvalidInputException invalid = PastedText.blameColours(error, source);
    int offset = invalid.position() == SourceText.NO_POSITION ? source.start() : invalid.position();
    Language language = progress.language();
    String advice =
        language == null || job.has(Option.SPLIT_INPUT_FILE)
            ? ""
            : PastedText.adviceOnDumps(invalid, source, language);
    advice += language == Language.MLIR ? new MlirSyntax(job).adviceFor(invalid) : "";
    advice += LineComments.adviceFor(source.bytes(), invalid.code());
    String code = invalid.code().spelling();
    String message = prefix + invalid.getMessage() + advice;
    return new Diagnostic(
        Severity.ERROR, code, message, progress.pass(), source.locate(offset), invalid.source());
  }
}
