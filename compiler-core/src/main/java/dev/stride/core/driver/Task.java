package dev.stride.core.driver;

import dev.stride.core.driver.CompileResult.Cause;
import dev.stride.core.interpret.data.ArgumentException;
import dev.stride.core.pass.PassFault;
import dev.stride.core.pass.PassRun;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.DeadlineException;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Severity;
import dev.stride.core.validate.Validation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work for one request. One thread calls {@link #run}; another may {@link #abandon} it at any
 * time. Tasks share nothing that changes.
 */
public abstract sealed class Task permits Compilation, RunTask, CompareTask {
  final Budget budget;
  final Progress progress = new Progress();

  /** The text that is being read, or else the one that positions refer to. */
  private volatile ModuleReader reading;

  Task(CompileJob job, Budget budget) {
    this.budget = budget;
    this.reading = new ModuleReader(job, budget, progress);
  }

  /** The work itself, on the first text. */
  abstract CompileResult perform(ModuleReader first);

  /** Makes errors refer to another text from here on. */
  final ModuleReader turnTo(CompileJob job) {
    reading = new ModuleReader(job, budget, progress);
    return reading;
  }

  /** What goes before the message of an error in the text. */
  String errorPrefix(CompileJob job) {
    return "";
  }

  /** Whatever goes wrong, it returns a result and does not throw. */
  public final CompileResult run() {
    try {
      budget.checkDeadline();
      return perform(reading);
    } catch (InvalidInputException invalid) {
      Diagnostic error = reading.describe(invalid, errorPrefix(reading.job()));
      return failure(Cause.INVALID_INPUT, error, null, null);
    } catch (PipelineException wrong) {
      return failure(Cause.WRONG_REQUEST, "wrong-language", wrong.getMessage(), null);
    } catch (ArgumentException wrong) {
      return failure(Cause.WRONG_REQUEST, "wrong-arguments", wrong.getMessage(), null);
    } catch (DeadlineException late) {
      return abandon();
    } catch (PassFault fault) {
      return fault(String.valueOf(fault.getMessage()), fault.pass(), fault);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError bug) {
      String format = "an internal error (%s) occurred while %s";
      String message = format.formatted(bug.getClass().getSimpleName(), progress.activity());
      return fault(message, progress.pass(), bug);
    }
  }

  /** Tells the working thread to stop, and at once reports a timeout with the progress so far. */
  public final CompileResult abandon() {
    budget.cancel();
    if (budget.isStarved()) {
      return refuse("other requests hold the memory that this one needs; try again shortly");
    }
    List<String> finished = progress.metrics().passes().stream().map(PassRun::name).toList();
    String passes =
        this instanceof Compilation
            ? "; finished passes: " + (finished.isEmpty() ? "none" : String.join(", ", finished))
            : "";
    String message = "the deadline passed while " + progress.activity() + passes;
    return failure(Cause.TIMEOUT, "timeout", message, progress.pass());
  }

  /** Reports that other requests have kept this one from ending, with the progress so far. */
  public final CompileResult refuse(String message) {
    return failure(Cause.NO_ROOM, "overloaded", message, null);
  }

  private CompileResult fault(String message, @Nullable String pass, Throwable exception) {
    return failure(Cause.FAULT, error("internal-error", message, pass), exception, null);
  }

  private CompileResult failure(Cause cause, String code, String message, @Nullable String pass) {
    return failure(cause, error(code, message, pass), null, null);
  }

  static Diagnostic error(String code, String message, @Nullable String pass) {
    return new Diagnostic(Severity.ERROR, code, message, pass, null, null);
  }

  final CompileResult failure(
      Cause cause,
      Diagnostic error,
      @Nullable Throwable exception,
      @Nullable Validation validation) {
    List<Diagnostic> all = new ArrayList<>(List.of(error));
    all.addAll(reading.diagnostics().list());
    CompileMetrics metrics = progress.metrics();
    return new CompileResult.Failure(
        cause, error.message(), progress.language(), all, metrics, exception, validation);
  }
}
