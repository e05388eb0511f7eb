package dev.stride.core.driver;

import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.AnalysisData;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.validate.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a {@link Task} ended. */
public sealed interface CompileResult {
  /** Null if the work ended before the language was known. */
  @Nullable Language language();

  List<Diagnostic> diagnostics();

  /** As far as the work got. */
  CompileMetrics metrics();

  /** What comparing found, if the work got that far. */
  default @Nullable Validation validation() {
    return null;
  }

  /** The IR after a pass. */
  record Snapshot(String pass, String ir) {}

  /** The pipeline ran, and its result is valid. */
  record Success(
      Language language,
      TextBuffer ir,
      TextBuffer output,
      List<AnalysisData> analyses,
      List<Snapshot> snapshots,
      @Nullable Validation validation,
      List<Diagnostic> diagnostics,
      CompileMetrics metrics)
      implements CompileResult {}

  /** A function was run, whatever came of that; {@code detail} says how it ended. */
  record Executed(
      Language language,
      FunctionRun.Report report,
      String detail,
      List<Diagnostic> diagnostics,
      CompileMetrics metrics)
      implements CompileResult {}

  /** Two modules were compared. */
  record Compared(
      Language language,
      Validation validation,
      List<Diagnostic> diagnostics,
      CompileMetrics metrics)
      implements CompileResult {}

  /** Why there is no IR. */
  enum Cause {
    /** A pass does not apply to the input's language, or arguments do not suit their function. */
    WRONG_REQUEST,
    INVALID_INPUT,
    TIMEOUT,
    /** Other requests hold the memory or the workers that this one needs. */
    NO_ROOM,
    /** A bug of ours. */
    FAULT
  }

  /**
   * There is no IR. The first of the diagnostics is an error with the same message.
   *
   * @param exception for a fault, what to log
   */
  record Failure(
      Cause cause,
      String message,
      @Nullable Language language,
      List<Diagnostic> diagnostics,
      CompileMetrics metrics,
      @Nullable Throwable exception,
      @Nullable Validation validation)
      implements CompileResult {}
}
