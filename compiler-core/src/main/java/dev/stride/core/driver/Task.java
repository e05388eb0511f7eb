package dev.stride.core.driver;

import dev.stride.core.driver.CompileResult.Cause;
import dev.stride.core.interpret.data.ArgumentException;
import dev.stride.core.pass.PassRun;
import dev.stride.core.pass.PassVerifierException;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.DeadlineException;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.IdleWorkers;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.Severity;
import dev.stride.core.validate.Validation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work for one request. One thread calls {@link #run}, and another may call {@link #abandon} at
 * any time. Tasks share no mutable state.
 */
public abstract sealed class Task permits Compilation, RunTask, CompareTask {
  final Budget budget;
  final Progress progress = new Progress();
  private final CompileJob job;

  /** The reader of the input that errors and their positions refer to. */
  private volatile ModuleReader reader;

  Task(CompileJob job, Budget budget) {
    this.budget = budget;
    this.job = job;
    this.reader = new ModuleReader(job, budget, progress);
  }

  /** Does the work, given the reader of the first input. */
  abstract CompileResult perform(ModuleReader first);

  /** Returns a reader for another input, to which errors refer from here on. */
  final ModuleReader switchTo(CompileJob job) {
    reader = new ModuleReader(job, budget, progress);
    return reader;
  }

  /** Returns the text that precedes the message of an error in the job's input. */
  String errorPrefix(CompileJob job) {
    return "";
  }

  /** Returns true if the task may use the idle workers that its budget offers. */
  boolean mayUseThreads(CompileJob job) {
    return false;
  }

  /** Runs the task. It reports any failure as a result, and does not throw. */
  public final CompileResult run() {
    try {
      budget.checkDeadline();
      return performAsInSequence();
    } catch (InvalidInputException invalid) {
      Diagnostic error = reader.describe(invalid, errorPrefix(reader.job()));
      reader.reportLaterErrors(errorPrefix(reader.job()));
      return failure(Cause.INVALID_INPUT, error, null, null);
    } catch (PipelineException wrong) {
      return failure(Cause.WRONG_REQUEST, "wrong-language", wrong.getMessage(), null);
    } catch (ArgumentException wrong) {
      return failure(Cause.WRONG_REQUEST, "wrong-arguments", wrong.getMessage(), null);
    } catch (DeadlineException late) {
      return abandon();
    } catch (PassVerifierException fault) {
      return fault(String.valueOf(fault.getMessage()), fault.pass(), fault);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError bug) {
      String format = "an internal error (%s) occurred while %s";
      String message = format.formatted(bug.getClass().getSimpleName(), progress.activity());
      return fault(message, progress.pass(), bug);
    }
  }

  /**
   * Threads find errors in no fixed order. So if a parallel attempt meets one, or anything else
   * that depends on order, the task starts again on one thread.
   */
  private CompileResult performAsInSequence() {
    if (!mayUseThreads(job)) {
      budget.offer(IdleWorkers.NONE);
    }
    try {
      return perform(reader);
    } catch (SequentialOnlyException | InvalidInputException stop) {
      if (stop instanceof InvalidInputException && !budget.hasForked()) {
        throw stop;
      }
    }
    budget.restart();
    progress.forgetPasses();
    return perform(switchTo(job));
  }

  /** Tells the working thread to stop, and at once returns a failure with the progress so far. */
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

  /** Returns a failure which says that the service is too busy to finish this task. */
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
    all.addAll(reader.diagnostics().list());
    CompileMetrics metrics = progress.metrics();
    return new CompileResult.Failure(
        cause, error.message(), progress.language(), all, metrics, exception, validation);
  }
}
