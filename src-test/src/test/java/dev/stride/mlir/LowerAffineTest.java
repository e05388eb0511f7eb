package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code lower-affine} against mlir-opt, and checks what it refuses. */
class LowerAffineTest {
  static List<IrCase> cases() {
    return IrCase.all().stream().filter(test -> test.name().startsWith("lower-affine/")).toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void printsWhatMlirOptPrints(IrCase test) {
    Llvm.require();
    assertThat(Core.ir(test.ir(), "lower-affine"))
        .isEqualTo(Mlir.opt(test.ir(), "--lower-affine").clean());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          affine.apply affine_map<(d0) -> (d0 mod -2)>(%i)                                   | divides by -2
          affine.parallel (%j) = (0) to (4) reduce ("assign") -> f32 { affine.yield %x : f32 } | 'assign'
          """)
  void whatHasNoCounterpartIsAnErrorAtItsLine(String op, String reason) {
    String ir = "func.func @f(%i: index, %x: f32) {\n%0 = " + op + "\nreturn\n}";
    CompileResult.Failure failure = (CompileResult.Failure) Core.compile(ir, "lower-affine");
    assertThat(failure.cause()).isEqualTo(CompileResult.Cause.INVALID_INPUT);
    assertThat(failure.message()).contains("cannot be lowered", reason);
    assertThat(failure.diagnostics().get(0).position()).extracting("line").isEqualTo(2);
  }

  @Test
  void aParallelLoopWithoutDimensionsRunsOnce() {
    String ir =
        """
        func.func @f(%x: i32) -> i32 {
          %0 = affine.parallel () = () to () reduce ("addi") -> i32 { affine.yield %x : i32 }
          return %0 : i32
        }
        """;
    assertThat(Core.compare(ir, Core.ir(ir, "lower-affine")).verdict()).hasToString("AGREED");
  }
}
