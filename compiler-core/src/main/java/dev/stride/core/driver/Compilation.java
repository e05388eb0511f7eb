package dev.stride.core.driver;

import dev.stride.core.pass.PassManager;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.core.validate.Verdict;

/** Compiles text to text: it parses, verifies, runs the pipeline, may validate, and prints. */
public final class Compilation extends Task {
  private final ValidationOptions validationOptions;

  public Compilation(CompileJob job, Budget budget) {
    this(job, ValidationOptions.DEFAULT, budget);
  }

  public Compilation(CompileJob job, ValidationOptions validationOptions, Budget budget) {
    super(job, budget);
    this.validationOptions = validationOptions;
  }

  /** With these options an error need not end the job, or the result depends on memory left. */
  @Override
  boolean mayUseThreads(CompileJob job) {
    return !job.has(Option.SPLIT_INPUT_FILE)
        && !job.has(Option.KEEP_GOING)
        && !job.has(Option.VALIDATE)
        && !job.has(Option.VERIFY_ROUNDTRIP);
  }

  @Override
  CompileResult perform(ModuleReader first) {
    CompileJob job = first.job();
    Workspace workspace = first.read();
    String fault = job.has(Option.VERIFY_ROUNDTRIP) ? new RoundTrip(workspace).findFault() : null;
    if (fault != null) {
      return failure(CompileResult.Cause.FAULT, error("internal-error", fault, null), null, null);
    }
    PassManager passes = new PassManager(workspace, job.passOptions(), progress);
    Snapshots snapshots = new Snapshots(workspace);
    passes.run(job.pipeline(), snapshots);
    Validation validation =
        job.has(Option.VALIDATE)
            ? new PassValidator(workspace, validationOptions).validate(passes.changedScopes())
            : null;
    if (validation != null && validation.verdict() == Verdict.DIFFERS) {
      String message =
          "the pass '%s' changes what the program does, in %s"
              .formatted(validation.pass(), validation.reason());
      Diagnostic error = error("validation-failed", message, validation.pass());
      return failure(CompileResult.Cause.FAULT, error, null, validation);
    } else if (validation != null && validation.verdict() == Verdict.INCONCLUSIVE) {
      String message = "running the functions was inconclusive: " + validation.reason();
      first.diagnostics().warn("validation-inconclusive", SourceText.NO_POSITION, message);
    }
    workspace.rejected().values().forEach(error -> first.report(error, ""));
    TextBuffer output = passes.finishOutput();
    TextBuffer ir = job.has(Option.OUTPUT_ONLY) ? new TextBuffer(budget, 0) : workspace.print();
    return new CompileResult.Success(
        workspace.language(),
        ir,
        output,
        passes.published(),
        snapshots.list(),
        validation,
        first.diagnostics().list(),
        progress.metrics());
  }
}
