package dev.stride.core.driver;

import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.AnalysisData;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.validate.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a {@link Task}. */
public sealed interface CompileResult {
  /** Returns the input's language, or null if the task ended before it was known. */
  @Nullable Language language();

  List<Diagnostic> diagnostics();

  /** Returns the metrics up to the point where the task ended. */
  CompileMetrics metrics();

  /** Returns the result of validation, or null if there was none. */
  default @Nullable Validation validation() {
    return null;
  }

  /**
   * The IR before or after a pass.
   *
   * @param function the one function of LLVM IR that it shows, or null
   */
  record Snapshot(String pass, String ir, @Nullable String function, boolean isBefore) {}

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

  /** A function was run, successfully or not. {@code detail} says how the run ended. */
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

  /** The reason why a task failed. */
  enum Cause {
    /** A pass does not apply to the input's language, or arguments do not suit their function. */
    WRONG_REQUEST,
    INVALID_INPUT,
    TIMEOUT,
    /** Other requests hold the memory or the workers that this one needs. */
    NO_ROOM,
    /** The compiler has a bug. */
    FAULT
  }

  /**
   * The task failed. The first diagnostic is an error with the same message.
   *
   * @param exception the exception to log for a fault, if there is one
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
