package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.Severity;
import dev.stride.testing.Core;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** With {@code splitInputFile}, each chunk that is wrong gets its own error. */
class SplitInputTest {
  private static CompileResult.Failure failure(String... chunks) {
    return (CompileResult.Failure)
        Core.compileAs(
            Language.MLIR, String.join("\n// -----\n", chunks), "cse", Option.SPLIT_INPUT_FILE);
  }

  @Test
  void errorsOfTheParserAndTheVerifierComeInOrder() {
    CompileResult.Failure failure =
        failure("module {}", "toy.op", "func.func @f() { return }", "func.return", "%0 = ?");
    assertThat(failure.cause()).isEqualTo(CompileResult.Cause.INVALID_INPUT);
    assertThat(failure.diagnostics()).extracting(Diagnostic::severity).containsOnly(Severity.ERROR);
    assertThat(failure.diagnostics()).extracting("position.line").containsExactly(3, 7, 9);
    assertThat(failure.diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly("unknown-operation", "invalid-operation", "syntax");
    assertThat(failure.message()).isEqualTo(failure.diagnostics().get(0).message());
  }

  @Test
  void theirNumberIsBounded() {
    String[] chunks = Collections.nCopies(Diagnostics.LIMIT + 5, "?").toArray(String[]::new);
    List<Diagnostic> diagnostics = failure(chunks).diagnostics();
    assertThat(diagnostics).hasSize(Diagnostics.LIMIT + 2);
    assertThat(diagnostics.get(diagnostics.size() - 1).message()).startsWith("4 more diagnostics");
  }
}
