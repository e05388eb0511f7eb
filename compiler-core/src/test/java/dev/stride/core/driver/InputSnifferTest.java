package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.ir.Language;
import dev.stride.core.support.SourceText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputSnifferTest {
  private static Language languageOf(String text) {
    return InputSniffer.languageOf(SourceText.of(text), Language.LLVM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "module {}",
        "module @m {}",
        "func.func @f()",
        "\"my.op\"() : () -> ()",
        "#map = affine_map<() -> ()>",
        "!t = i32",
        "!t = !my.type<1>",
        "%0 = arith.constant 1",
        "%a, %b:2 = \"my.op\"()",
        "{-# #-}",
        "// only a comment",
        "// RUN: opt -S %s\n// define i32 @f()\n\nllvm.func @f()",
        "\uFEFF\r\n\t// CHECK: ; ModuleID\r\nmodule {}"
      })
  void mlir(String text) {
    assertThat(languageOf(text)).isEqualTo(Language.MLIR);
    assertThat(languageOf("// a long licence\n".repeat(1000) + text.replace("\uFEFF", "")))
        .isEqualTo(Language.MLIR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "; only a comment",
        "module asm \"nop\"",
        "define void @f()",
        "@g = global i8 0",
        "$c = comdat any",
        "%t = type {}",
        "%\"a.b\" = type opaque",
        "%struct.s = type { i8 }",
        "!0 = !{}",
        "!named = !{}",
        "!llvm.ident = !{!0}",
        "target triple = \"\"",
        "; RUN: mlir-opt %s\n; func.func @f()\ndeclare void @f()"
      })
  void llvm(String text) {
    assertThat(languageOf(text)).isEqualTo(Language.LLVM);
  }

  @Test
  void thePassesDecideWhereTheTextDoesNot() {
    assertThat(Fixtures.compile("", "cse").language()).isEqualTo(Language.MLIR);
    assertThat(Fixtures.compile("define void @f()", "cse").language()).isEqualTo(Language.LLVM);
  }

  @Test
  void aBannerStartsAChunk() {
    String ir =
        "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @f()\n// *** IR Dump After CSE ***\nfunc.func private @f()";
    assertThat(
            Fixtures.success(Fixtures.compile(ir, "", Option.SPLIT_INPUT_FILE))
                .ir()
                .toString()
                .split("// -----\n", -1))
        .hasSize(3);
  }
}
