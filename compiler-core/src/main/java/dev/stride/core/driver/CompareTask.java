package dev.stride.core.driver;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.validate.ModulePair;
import dev.stride.core.validate.TranslationValidator;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.ValidationOptions;
import java.util.ArrayList;
import java.util.List;

/** Compares two modules by running them. Each job is named after its field in the request. */
public final class CompareTask extends Task {
  private final CompileJob after;
  private final ValidationOptions options;

  public CompareTask(
      CompileJob before, CompileJob after, ValidationOptions options, Budget budget) {
    super(before, budget);
    this.after = after;
    this.options = options;
  }

  @Override
  String errorPrefix(CompileJob job) {
    return "in '" + job.name() + "': ";
  }

  @Override
  CompileResult perform(ModuleReader first) {
    Workspace original = first.read();
    Workspace rewritten = switchTo(after).read();
    Language language = original.language();
    if (rewritten.language() != language) {
      throw new PipelineException(
          "the language of '%s' is '%s', but '%s' was read as '%s'; set 'language' if that guess is wrong"
              .formatted(
                  first.job().name(),
                  language.spelling(),
                  after.name(),
                  rewritten.language().spelling()));
    }
    progress.enter(Progress.Phase.EXECUTE);
    try (ModulePair versions =
        new ModulePair(original.version(0), rewritten.version(0), ModulePair.Origin.ANY_COMPILER)) {
      Validation validation = TranslationValidator.of(versions, name -> true, options);
      List<Diagnostic> warnings = new ArrayList<>();
      for (Workspace side : List.of(original, rewritten)) {
        String prefix = errorPrefix(side.job());
        side.diagnostics().list().forEach(warning -> warnings.add(prefixed(prefix, warning)));
      }
      return new CompileResult.Compared(language, validation, warnings, progress.metrics());
    }
  }

  private static Diagnostic prefixed(String prefix, Diagnostic old) {
    String message = prefix + old.message();
    return new Diagnostic(
        old.severity(), old.code(), message, old.pass(), old.position(), old.source());
  }
}
