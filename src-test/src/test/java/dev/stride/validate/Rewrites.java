package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.core.validate.Verdict;
import dev.stride.core.validate.smt.SmtSolver;
import dev.stride.testing.Core;
import java.time.Duration;

/** Builds the two versions of a function from the cells of a table. */
final class Rewrites {
  private Rewrites() {}

  /** Compares two definitions, each given from its result type on, as {@code /v1/compare} does. */
  static FunctionVerdict check(Verdict expected, String prelude, String before, String after) {
    return checkModules(expected, prelude + " define " + before, prelude + " define " + after);
  }

  static FunctionVerdict checkModules(Verdict expected, String before, String after) {
    FunctionVerdict found = compare(before, after, 1000, false).worst().orElseThrow();
    assertThat(found.verdict()).as("%s", found).isEqualTo(expected);
    return found;
  }

  static Validation compare(String before, String after, long timeoutMs, boolean distinctMemrefs) {
    ValidationOptions options =
        ValidationOptions.of(Duration.ofMillis(timeoutMs), distinctMemrefs, SmtSolver.NONE);
    CompileResult result =
        new CompareTask(
                Core.job(before, "before"), Core.job(after, "after"), options, Budget.unlimited())
            .run();
    if (result instanceof CompileResult.Failure failure) {
      throw new AssertionError(failure.diagnostics().toString(), failure.exception());
    }
    return result.validation();
  }
}
