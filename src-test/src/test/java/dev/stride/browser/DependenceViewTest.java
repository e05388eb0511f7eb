package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class DependenceViewTest extends PlaygroundFixture {
  private static final String BOXES = "#view-dependences .box";

  @Test
  void anAssumedDependenceIsNotStatedAsFact() throws IOException {
    String ir =
        """
        define void @f(ptr %a, i64 %n) {
        entry:
          br label %rows
        rows:
          %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
          br label %columns
        columns:
          %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
          %at = getelementptr inbounds [100 x double], ptr %a, i64 %i, i64 %j
          store double 0.0, ptr %at
          %j.next = add nsw i64 %j, 1
          %more = icmp slt i64 %j.next, %n
          br i1 %more, label %columns, label %latch
        latch:
          %i.next = add nsw i64 %i, 1
          %again = icmp slt i64 %i.next, %n
          br i1 %again, label %rows, label %done
        done:
          ret void
        }
        """;
    open("a.ll", ir, "");
    show("dependences");
    assertThat(browser.texts(BOXES)).contains("loop %rows: may carry 1 assumed dependence");
    browser.awaitText(".edge.assumed text", "assumed: output");
    browser.awaitText(".legend .reason", "Assumed, as", "may leave its row");
  }

  @Test
  void aLoopWithAnEarlyExitIsNotCalledParallel() throws IOException {
    String ir =
        """
        define void @f(ptr %a) {
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %body ]
          %at = getelementptr inbounds i32, ptr %a, i64 %i
          %v = load i32, ptr %at
          %found = icmp eq i32 %v, 0
          br i1 %found, label %done, label %body
        body:
          store i32 0, ptr %at
          %next = add nsw i64 %i, 1
          %more = icmp slt i64 %next, 100
          br i1 %more, label %loop, label %done
        done:
          ret void
        }
        """;
    open("a.ll", ir, "");
    show("dependences");
    assertThat(browser.texts(BOXES + ":not(.parallel)"))
        .containsExactly("loop %loop: carries no dependence, but may exit early");
  }

  @Test
  void theInputKeepsItsNamesAndLinesAndEachNestHasItsOwnName() throws IOException {
    String ir =
        """
        // Two nests with one counter.

        func.func @f(%A: memref<8xi32>, %B: memref<8xi32>, %x: i32) {
          affine.for %i = 0 to 8 {
            affine.store %x, %A[%i] : memref<8xi32>
          }
          affine.for %i = 0 to 8 {
            affine.store %x, %B[%i] : memref<8xi32>
          }
          return
        }
        """;
    open("a.mlir", ir, "");
    browser.awaitText("#view-control-flow .node", "affine.store %x, %B[%i]");
    show("dependences");
    String nests = "#view-dependences [aria-label='Loop nest'] option";
    assertThat(browser.texts(nests)).containsExactly("Nest %i in line 4", "Nest %i in line 7");
    browser.click(nests + ":last-child");
    browser.awaitText("#view-dependences .node", "%B[{0,+,1}<%i>]", "Line 8 of the input");
  }

  @Test
  void selectingALoopHighlightsWhatItCarries() {
    chooseExample("Dependences of a stencil");
    browser.awaitText(".legend", "flow: write, then read", "Select a loop");
    browser.click(BOXES + ".loop text");
    assertThat(browser.texts(".edge.highlighted"))
        .containsExactlyInAnyOrder("flow [1 -1]", "flow [1 0]");
    assertThat(browser.texts(".edge.dimmed")).containsExactly("flow [0 0]");
    browser.find(BOXES + ".parallel").sendKeys(Keys.ENTER);
    assertThat(browser.texts(".edge.dimmed")).hasSize(3);
    press(Keys.SPACE);
    assertThat(browser.texts(".edge:is(.dimmed, .highlighted)")).isEmpty();
  }
}
