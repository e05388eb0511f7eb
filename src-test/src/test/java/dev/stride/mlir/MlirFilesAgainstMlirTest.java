package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.pass.PassRun;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.MlirExecution;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the expectations in the MLIR files under {@code ir} honest: MLIR's tools must agree. */
class MlirFilesAgainstMlirTest {
  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static List<IrCase> cases() {
    return IrCase.all().stream().filter(IrCase::isMlir).toList();
  }

  /** MLIR has neither pto nor enzymexla, so it can only read and print the generic form. */
  private static void assertGenericFormIsRead(IrCase test) {
    if (!test.fails()) {
      String generic = Mlir.opt(Core.ir(test.ir(), test.passes(), Option.GENERIC)).clean();
      String custom = Core.ir(test.ir(), test.passes());
      // An undeclared operation does not get its custom syntax back from the generic form.
      String expected =
          hasUndeclaredCustomSyntax(custom)
              ? Core.ir(Core.ir(custom, "", Option.GENERIC), "")
              : custom;
      assertThat(Core.ir(generic, "")).isEqualTo(expected);
    }
  }

  private static boolean hasUndeclaredCustomSyntax(String ir) {
    return Pattern.compile("(?m)(?:^ *|= )(pto\\.[\\w.]+)")
        .matcher(ir)
        .results()
        .anyMatch(name -> Dialects.findOp(name.group(1)) == null);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void mlirAgrees(IrCase test) {
    if (test.name().startsWith("post-update/") || test.ir().contains("enzymexla.memcpy")) {
      assertGenericFormIsRead(test);
      return;
    }
    if (!(test.compile() instanceof CompileResult.Success success)) {
      assertThat(Mlir.opt(test.ir()).status()).isNotZero();
      return;
    }
    String result = success.ir().toString();
    if (test.name().startsWith("access/kernel-scope")) {
      assertThat(Mlir.opt(result).err()).contains("cannot be used as a symbol");
      return;
    }
    Llvm.Run reread = Mlir.opt(result);
    assertThat(reread.status()).as(reread.err()).isZero();
    // What has undeclared operations cannot run, and arguments that are pointers or vectors are
    // left to the interpreter.
    if (success.metrics().passes().stream().anyMatch(PassRun::changed)
        && !test.ir().contains("\"my.")
        && !test.name().startsWith("access/")
        && !test.name().startsWith("canonicalize/vector")) {
      assertThat(MlirExecution.observe(result))
          .isNotEmpty()
          .isEqualTo(MlirExecution.observe(test.ir()));
    }
  }
}
