package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Llvm;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the expectations in the files under {@code ir} honest: LLVM must agree with them. */
class IrFilesAgainstLlvmTest {
  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static List<IrCase> cases() {
    return IrCase.all().stream().filter(test -> !test.isMlir()).toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void llvmAgrees(IrCase test) {
    if (!(test.compile() instanceof CompileResult.Success success)) {
      assertThat(Llvm.opt(test.ir(), "-disable-output").status()).isNotZero();
      return;
    }
    String result = success.ir().toString();
    if (test.passes().isEmpty()) {
      assertThat(definitions(result)).isEqualTo(definitions(test.ir()));
    } else if (success.output().length() > 0 && !test.passes().matches(".*(compare-|polly-).*")) {
      assertThat(withoutAnswers(success.output().toString()))
          .isEqualTo(
              withoutAnswers(
                  Llvm.opt(test.ir(), "-disable-output", "-passes=" + test.passes()).err()));
    } else {
      assertThat(Llvm.opt(result, "-disable-output").clean()).isEmpty();
    }
    if (test.ir().contains("@main(")) {
      assertThat(Llvm.run("lli", result).clean())
          .isNotEmpty()
          .isEqualTo(Llvm.run("lli", test.ir()).clean());
    }
  }

  /** Closed forms, shapes and dependences differ from opt's on purpose. Runs check them instead. */
  private static String withoutAnswers(String output) {
    return output.startsWith("Printing analysis '")
        ? output.replaceAll("(?m)^(?!Printing|Classifying|Determining|Inst:|Src:|  %).*\\n", "")
        : output;
  }

  /**
   * Where upgraded intrinsics are declared, and so how their attributes are numbered, may differ.
   */
  private static String definitions(String ir) {
    return Llvm.normalize(ir)
        .replaceAll(
            "(?m)^(; Function Attrs.*|declare .*@llvm\\..*|attributes .* nocallback .*|)\\n", "");
  }
}
