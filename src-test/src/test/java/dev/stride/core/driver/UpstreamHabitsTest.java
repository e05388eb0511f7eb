package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.core.dialect.llvm.type.Triple;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.PipelineException;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users of opt and mlir-opt bring along: triples, names of passes, and pasted text. */
class UpstreamHabitsTest {
  private static CompileResult.Failure failure(String text) {
    return (CompileResult.Failure) Core.compile(text, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x86_64",
        "x86_64--",
        "x86_64-linux",
        "x86_64-unknown-freebsd14",
        "x86_64-apple-macosx10.15",
        "x86_64-pc-win32",
        "x86_64-w64-mingw32",
        "i686-linux-gnu",
        "aarch64-none-elf",
        "aarch64-linux-android",
        "aarch64-pc-windows-msvc",
        "arm64-apple-ios",
        "riscv32-unknown-elf",
        "riscv64-linux-gnu",
        "nvptx64-nvidia-cuda"
      })
  void aTripleMeansWhatItDoesToOpt(String triple) {
    Llvm.require();
    String normal = Triple.normalize(triple);
    assertThat(Llvm.opt("", "-S", "-mtriple=" + triple).clean())
        .contains(
            "triple = \"" + normal + "\"", "datalayout = \"" + Triple.layoutOf(normal) + "\"");
  }

  @Test
  void noPassOfEitherToolIsTakenForAMisspelling() {
    Llvm.require();
    String ofOpt =
        Llvm.opt("", "--print-passes")
            .clean()
            .replaceAll("(?m)^.*(analyses|WIP).*\\n(  .*\\n)*+", "");
    List<String> lacking =
        Stream.concat(
                names("(?m)^  ([\\w-]+)", ofOpt),
                names("(?m)^ {6}--([\\w-]+)", Llvm.run("mlir-opt", "", "--help").clean()))
            .filter(name -> !PassRegistry.STANDARD.byName().containsKey(name))
            .filter(name -> !List.of("print", "invalidate").contains(name))
            .toList();
    assertThat(lacking).hasSizeGreaterThan(500);
    for (String name : lacking) {
      assertThatThrownBy(() -> Core.job("", Language.LLVM, name))
          .isInstanceOf(PipelineException.class)
          .hasMessageContainingAll("is a pass of", "use a pipe");
    }
  }

  private static Stream<String> names(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }

  @Test
  void aNameThatIsNearNothingGetsNoSuggestion() {
    assertThatThrownBy(() -> Core.job("", Language.LLVM, "frobnicate"))
        .hasMessageStartingWith("unknown pass")
        .hasMessageNotContaining("nearest");
  }

  @Test
  void theValidFileTestsSurviveARoundTrip() {
    List<IrCase> valid =
        IrCase.all().stream()
            .filter(test -> Core.compile(test.ir(), "") instanceof CompileResult.Success)
            .toList();
    assertThat(valid).hasSizeGreaterThan(100);
    valid.forEach(test -> Core.success(test.ir(), "", Option.VERIFY_ROUNDTRIP));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\u001b[1mdeclare\u001b[0m void @f()\n",
        "module {\n  func.func private @f(\u001b[32mi32\u001b[0m)\n}\n"
      })
  void colourCodesAreNamed(String text) {
    assertThat(failure(text).message()).contains("terminal colour codes");
  }

  @Test
  void dumpsAreNamed() {
    String dump =
        "; *** IR Dump After DCEPass on f ***\ndefine void @f() { call void @g() ret void }\n";
    assertThat(failure(dump).message()).contains("-print-module-scope");
    assertThat(failure(dump + dump).message()).contains("a log of 2 IR dumps");
    String mlir = "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @f()\n";
    assertThat(failure(mlir + mlir).message()).contains("a log of 2 IR dumps", "splitInputFile");
  }

  @Test
  void aChunkWithAnErrorIsLeftOutOfTheValidation() {
    String good =
        "func.func @f(%x: i32) -> i32 {\n  %0 = arith.addi %x, %x : i32\n  return %x : i32\n}\n";
    CompileResult.Success result =
        Core.success(
            "func.return\n// -----\n" + good,
            "cse",
            Option.SPLIT_INPUT_FILE,
            Option.KEEP_GOING,
            Option.VALIDATE);
    assertThat(result.ir().toString()).startsWith("// -----\nmodule").doesNotContain("addi");
    assertThat(result.diagnostics()).extracting("position.line").containsExactly(1);
    assertThat(result.validation().functions()).hasSize(1);
  }
}
