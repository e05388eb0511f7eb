package dev.stride.core.driver;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.validate.ModulePair;
import dev.stride.core.validate.TranslationValidator;
import dev.stride.core.validate.Validation;
import java.util.List;
import java.util.stream.Stream;

/** One request to compare two modules. Each job's name is that of its field in the request. */
public final class CompareTask extends Task {
  private final CompileJob after;

  public CompareTask(CompileJob before, CompileJob after, Budget budget) {
    super(before, budget);
    this.after = after;
  }

  @Override
  String errorPrefix(CompileJob job) {
    return "in '" + job.name() + "': ";
  }

  @Override
  CompileResult perform(ModuleReader first) {
    Workspace original = first.read();
    Workspace rewritten = turnTo(after).read();
    Language language = original.language();
    if (rewritten.language() != language) {
      throw new PipelineException(
          "the language of '%s' is '%s', but that of '%s' is not"
              .formatted(first.job().name(), language.spelling(), after.name()));
    }
    progress.enter(Progress.Phase.EXECUTE);
    try (ModulePair versions =
        new ModulePair(original.version(0), rewritten.version(0), ModulePair.Origin.ANY_COMPILER)) {
      Validation validation =
          TranslationValidator.of(versions, name -> true, TranslationValidator.STEPS);
      List<Diagnostic> warnings =
          Stream.of(original, rewritten)
              .flatMap(
                  side ->
                      side.diagnostics().list().stream()
                          .map(
                              each ->
                                  new Diagnostic(
                                      each.severity(),
                                      each.code(),
                                      errorPrefix(side.job()) + each.message(),
                                      each.pass(),
                                      each.position(),
                                      each.source())))
              .toList();
      return new CompileResult.Compared(language, validation, warnings, progress.metrics());
    }
  }
}
