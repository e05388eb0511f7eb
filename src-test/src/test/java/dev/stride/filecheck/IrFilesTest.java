package dev.stride.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the files under {@code ir}. It needs no LLVM. */
class IrFilesTest {
  static List<IrCase> cases() {
    return IrCase.all();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void checksHold(IrCase test) {
    test.run();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void rewritesKeepWhatTheFunctionsDo(IrCase test) {
    test.validate();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theWayAFileWasSavedChangesNothing(IrCase test) {
    String expected = outcome(test.compile());
    UnaryOperator<String> withTabs =
        ir -> ir.replaceAll("(?m)^  ", "\t\t").replaceAll("(?m)^(![^\"\\n]*?): ", "$1:\t");
    for (String variant :
        List.of(
            "\uFEFF" + test.ir().replace("\n", "\r\n"),
            withTabs.apply(test.ir()),
            test.ir() + (test.isMlir() ? "//" : ";") + " größer ☃")) {
      assertThat(
              outcome(Core.compile(variant, test.passes(), test.options().toArray(Option[]::new))))
          .isEqualTo(expected);
    }
  }

  private static String outcome(CompileResult result) {
    String diagnostics =
        result.diagnostics().stream()
            .map(each -> (each.position() == null ? 0 : each.position().line()) + each.message())
            .toList()
            .toString();
    return result instanceof CompileResult.Success success
        ? diagnostics + success.ir() + success.output()
        : diagnostics;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void printedIrPrintsAsItself(IrCase test) {
    if (test.compile() instanceof CompileResult.Success success) {
      String ir = success.ir().toString();
      assertThat(Core.ir(ir, "", test.options().toArray(Option[]::new))).isEqualTo(ir);
    }
  }

  @Test
  void damagedInputIsRefusedWithAPositionOrCompiles() {
    Random random = new Random(1);
    int compiled = 0;
    for (IrCase test : cases()) {
      String ir = test.ir().replaceAll("(?m)^\\s*(;|//).*\\n", "").strip();
      for (int count = 0; count < Integer.getInteger("mutations", 40); count++) {
        String damaged = Damage.anywhere(ir, random);
        CompileResult result =
            Core.compileAs(
                test.isMlir() ? Language.MLIR : Language.LLVM,
                damaged,
                (test.isMlir()
                        ? "pto-infer-vpto-vecscope,vpto-soft-postupdate,llvm-to-affine-access,loop-invariant-code-motion,canonicalize,cse,"
                            + (count % 2 == 0
                                ? "convert-linalg-to-affine-loops,print<polly-scops>,polly-opt<process-unprofitable>,affine-parallelize"
                                : "polly-codegen<process-unprofitable>,lower-affine,symbol-dce")
                        : "split-selected-access,print<regions>,print<polly-scops>,"
                            + (count % 2 == 0 ? "polly-codegen" : "polly-opt")
                            + "<process-unprofitable>,"
                            + Core.CLEANUP)
                    + ",print<scalar-evolution>,print<da>,print<delinearization>,compare-delinearization,indvars,dce,print<loops>,print<postdomtree>",
                Option.REMARKS);
        if (result instanceof CompileResult.Failure failure) {
          if (failure.cause() != CompileResult.Cause.INVALID_INPUT) {
            throw new AssertionError(failure.message() + "\n" + damaged, failure.exception());
          }
          assertThat(failure.diagnostics().get(0).position()).as(damaged).isNotNull();
        } else {
          compiled++;
        }
      }
    }
    assertThat(compiled).as("damaged inputs that reached the passes").isGreaterThan(cases().size());
  }
}
