package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The view of each nest before and after {@code polly-opt}. */
class LoopsViewTest extends PlaygroundFixture {
  private static final String NESTS =
      """
      func.func private @log(f64)
      func.func @f(%A: memref<100x100xf64>) {
        affine.for %col = 1 to 100 {
          affine.for %row = 1 to 100 {
            %up = affine.load %A[%row - 1, %col - 1] : memref<100x100xf64>
            affine.store %up, %A[%row, %col] : memref<100x100xf64>
          }
        }
        affine.for %i = 0 to 100 {
          %each = affine.load %A[%i, %i] : memref<100x100xf64>
          func.call @log(%each) : (f64) -> ()
        }
        return
      }
      """;

  @Test
  void aProductStandsBeforeAndAfterWithItsStepsAndItsCheck() {
    chooseExample("Optimising a matrix product");
    show("loops");

    browser.awaitText(".nest-before", "for (k = 0; k < n; k++)", "A[i][k] * B[k][j]");
    browser.awaitText(".nest-after", "c0", "A[i][k] * B[k][j]");
    browser.awaitText(".nest-steps", "The loop 'i' is distributed", "tiled");
    browser.awaitText(".nest-check", "C does not overlap A or B");
  }

  @Test
  void theReasonForANestLeftAloneLeadsToItsLine() throws IOException {
    open("nests.mlir", NESTS, "polly-opt");
    show("loops");
    browser.click(".nest-reasons .line-link");

    assertThat(browser.texts(".nest .outcome")).containsExactly("Optimised", "Left alone");
    assertThat(browser.texts(".nest-reasons li"))
        .singleElement()
        .asString()
        .contains("'func.call'");
    assertThat(browser.run("return " + INPUT + ".getPosition().lineNumber")).isEqualTo(11L);
  }

  @Test
  void theIterationSpaceIsDrawnInBothOrders() throws IOException {
    open("nests.mlir", NESTS, "polly-opt");
    show("loops");
    browser.click(".space > summary");

    browser.awaitText(".space-legend", "read after write");
    assertThat(browser.texts(".space figcaption")).containsExactly("Before", "After");
    assertThat(browser.run("return document.querySelectorAll('.space path.RAW').length"))
        .isEqualTo(2L * 9 * 9);
  }

  @Test
  void aPipelineWithoutTheOptimiserIsOfferedIt() throws IOException {
    open("nests.mlir", NESTS, "cse");
    show("loops");
    browser.click(".invitation button");

    browser.awaitText(".nest-before", "A[row][col] = A[row - 1][col - 1];");
    assertThat(pipeline()).isEqualTo("cse,polly-canonicalize,polly-opt");
  }
}
