package dev.stride.campaign;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Task;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.ValidationOptions;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs the compiler on a fuzzer's input, and throws if the outcome is a finding. */
public final class FuzzingRuns {
  /** This is enough for a few runs of a small function. */
  public static final ValidationOptions VALIDATION = ValidationOptions.DEFAULT.withSteps(10_000);

  private static final long NANOS_PER_READING = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long DEADLINE = TimeUnit.SECONDS.toNanos(20);
  private static final long MEMORY = 64 << 20;

  /** We print {@code a + (b + c)} as mlir-opt does, without its parentheses. */
  private static final Pattern REGROUPED = Pattern.compile("read again, first in .*affine[_.]");

  private FuzzingRuns() {}

  /** The clock moves only when it is read, so a timeout does not depend on the machine's load. */
  public static CompileResult run(Function<Budget, Task> task) {
    AtomicLong clock = new AtomicLong();
    Budget budget =
        new Budget(DEADLINE, MEMORY, bytes -> true, () -> clock.addAndGet(NANOS_PER_READING));
    CompileResult result = task.apply(budget).run();
    if (result instanceof CompileResult.Failure failure && !isExpected(failure)) {
      throw finding(failure);
    }
    return result;
  }

  /**
   * Jazzer reports one finding for each stack trace. A failure without an exception therefore gets
   * one frame, which is its message without the names and numbers of the input.
   */
  private static AssertionError finding(CompileResult.Failure failure) {
    AssertionError finding =
        new AssertionError(failure.cause() + ": " + failure.message(), failure.exception());
    if (failure.exception() == null) {
      String kind =
          failure.message().replaceAll("(?<!pass )'[^' ]*'|[@%]\\S+|\\d|(?<=line .{12}).*", "");
      finding.setStackTrace(new StackTraceElement[] {new StackTraceElement("", kind, null, -1)});
    }
    return finding;
  }

  private static boolean isExpected(CompileResult.Failure failure) {
    return switch (failure.cause()) {
      case WRONG_REQUEST -> true;
      case INVALID_INPUT -> failure.diagnostics().get(0).position() != null;
      case FAULT -> REGROUPED.matcher(failure.message()).find();
      case TIMEOUT, NO_ROOM -> false;
    };
  }
}
