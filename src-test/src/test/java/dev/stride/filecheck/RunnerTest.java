package dev.stride.filecheck;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner must fail when it should, or the files prove nothing. */
class RunnerTest {
  private static final String IR =
      "\ndefine void @a(i8 %x) {\n  ret void\n}\ndefine i8 @b(i8 %x) {\n  ret i8 %x\n}";

  private static void run(String directives) {
    IrCase.parse("test", directives.replace(" | ", "\n") + IR).forEach(IrCase::run);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; CHECK-LABEL: @b( | ; CHECK-SAME: i8   [[X:%[a-z]+]]) | ; CHECK-NEXT: ret {{i[0-9]+}} [[X]]",
        "; Check that prose is no directive. | ; CHECK: @b | ; CHECK-NOT: ret void"
      })
  void trueChecksPass(String directives) {
    run("; PASSES: verify | " + directives);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; CHECK: @c",
        "; CHECK: @b | ; CHECK: @a",
        "; CHECK: @a | ; CHECK-NEXT: ret i8",
        "; CHECK: @a | ; CHECK-SAME: ret",
        "; CHECK: @a | ; CHECK-NOT: ret void | ; CHECK: @b",
        "; CHECK-NOT: ret i8",
        "; CHECK-LABEL: @a | ; CHECK: ret i8 | ; CHECK-LABEL: @b",
        "; CHECK: define [[T:[a-z]+]] @a | ; CHECK: define [[T]] @b",
        "; FAILS: | ; CHECK: @a",
        "; CHECK: error | nonsense"
      })
  void falseChecksFail(String directives) {
    assertThatThrownBy(() -> run("; PASSES: verify | " + directives))
        .isInstanceOf(AssertionError.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; CHECK-NXT: x",
        "; CHEKC: x",
        "; CHECK x",
        "; CHECK : x",
        "; check: x",
        "; CHECK_NEXT: x",
        "; CHECK:",
        "; RUN: opt",
        "; PASES: dce",
        "; FAILS",
        "; see CHECK: x",
        "; PASSES: dce",
        "; OPTIONS: remark"
      })
  void mistypedDirectivesAreRejected(String directive) {
    assertThatThrownBy(() -> run("; PASSES: verify | ; CHECK: @a | " + directive))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aRewriteWithNoFunctionToRunMustSaySo() {
    String text = "// PASSES: dce\n// CHECK: module\n%0 = arith.constant 1 : i32\n";
    assertThatThrownBy(IrCase.parse("test.mlir", text).get(0)::validate)
        .hasMessageContaining("no function");
    IrCase.parse("test.mlir", text + "// INCONCLUSIVE: no function").get(0).validate();
  }

  @Test
  void aCaseNeedsACheckAndAPassList() {
    assertThatThrownBy(() -> run("; PASSES: verify")).hasMessageContaining("no check");
    assertThatThrownBy(() -> run("; PASSES: | ; CHECK: ModuleID | ; -----"))
        .hasMessageContaining("test:4 has no check");
    assertThatThrownBy(() -> run("; CHECK: @a")).hasMessageContaining("passes");
  }
}
