package dev.stride.polyhedral.nest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Resources;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the nests under {@code resources/nests}, each of which tempts the optimiser to a fault. */
class AwkwardNestsTest {
  private static final long HUGE = 1L << 40;

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  private static String lowered(String file, String flags) {
    String arguments =
        flags + " -ffp-contract=off -S -emit-llvm -o - " + Resources.path("nests/" + file);
    return Llvm.run("clang", "", arguments.split(" ", -1)).clean();
  }

  @ParameterizedTest
  @CsvSource({
    "true, polly-codegen",
    "false, polly-codegen",
    "true, polly-opt<min-iterations=0>",
    "false, polly-opt<min-iterations=0>"
  })
  void newLoopsDoNotCountThroughEmptyIterations(boolean isRaw, String pass) {
    String before = lowered("empty-iterations.c", isRaw ? Llvm.RAW : "-O1");
    StepCount steps = new StepCount(before, Core.ir(before, "polly-canonicalize," + pass));
    assertThat(
            List.of(
                steps.compare("zeroTrip", List.of(100L, 2L)),
                steps.compare("zeroTrip", List.of(20L, 20L)),
                steps.compare("borders", List.of(400L, 400L)),
                steps.compare("borders", List.of(1L, 400L)),
                steps.compare("noRows", List.of(0L, HUGE)),
                steps.compare("parity", List.of(3L, HUGE)),
                steps.compare("parity", List.of(30L, 30L)),
                steps.compare("half", List.of(3L, HUGE)),
                steps.compare("half", List.of(400L, 400L)),
                steps.compare("strided", List.of(7L, HUGE)),
                steps.compare("strided", List.of(400L, 400L))))
        .containsOnly(true);
  }

  /** Cells that stayed in the frames of the recursions would take over 40 MB of stack. */
  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O3"})
  void negativeStridesAndDeepRecursionsPrintTheSame(String level) throws Exception {
    String ir = lowered("hazards.c", Llvm.RAW);
    CompileResult.Success result = Core.success(ir, "polly-canonicalize,polly-opt");
    assertThat(
            result
                .ir()
                .toString()
                .lines()
                .filter(line -> line.contains("call ptr @llvm.stacksave")))
        .hasSize(2);
    try (NativeProgram before = new NativeProgram(ir, "-O0");
        NativeProgram after = new NativeProgram(result.ir().toString(), level)) {
      assertThat(after.run().out()).isEqualTo(before.run().out());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {Llvm.RAW, "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops"})
  void changingLengthsAndSharedRowsPrintTheSame(String flags) throws Exception {
    String ir = lowered("row-tables.c", flags);
    String optimized =
        Core.ir(ir, "polly-canonicalize,polly-opt<process-unprofitable;min-iterations=0>");
    assertThat(optimized).contains("@polly.rows_disjoint");
    try (NativeProgram before = new NativeProgram(ir, "-O0");
        NativeProgram after = new NativeProgram(optimized, "-O0")) {
      assertThat(after.run().out()).isEqualTo(before.run().out());
    }
  }
}
