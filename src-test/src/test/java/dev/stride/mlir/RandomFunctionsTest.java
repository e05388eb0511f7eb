package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.MlirExecution;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs generated functions before and after the passes. {@code -Dseeds=N} tries more. */
class RandomFunctionsTest {
  private static final String ALL = "loop-invariant-code-motion,cse,canonicalize,dce";

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 3));
  }

  static String module(int seed) {
    Random random = new Random(seed);
    return RandomFunction.DECLARATIONS
        + IntStream.range(0, 40)
            .mapToObj(number -> RandomFunction.generate("f" + number, random))
            .collect(Collectors.joining());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void passesKeepWhatTheProgramDoes(int seed) {
    String ir = module(seed);
    String expected = MlirExecution.observe(ir);
    for (String passes :
        List.of(
            "canonicalize",
            ALL,
            "canonicalize{top-down=false max-num-rewrites=300 max-iterations=2}")) {
      String after = Core.ir(ir, passes);
      assertThat(after).as(passes).isNotEqualTo(Core.ir(ir, ""));
      assertThat(MlirExecution.observe(after)).as(passes).isNotEmpty().isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theInterpreterPrintsWhatMlirRunnerDoes(int seed) {
    String ir = module(seed);
    String expected = MlirExecution.observe(ir);
    String program = MlirExecution.program(ir);
    assertThat(Core.printed(program)).isNotEmpty().isEqualTo(expected);
    assertThat(Core.printed(MlirExecution.lowered(program)))
        .as("in the llvm dialect")
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void passesDoAsMuchAsThoseOfMlirOpt(int seed) {
    String ir = module(seed);
    for (String pass : List.of("cse", "loop-invariant-code-motion")) {
      assertThat(Core.ir(ir, pass, Option.GENERIC))
          .isEqualTo(Mlir.opt(ir, "--" + pass, "--mlir-print-op-generic").clean());
    }
    String canonical = Core.ir(ir, "canonicalize{test-convergence}");
    assertThat(Core.ir(canonical, "canonicalize")).isEqualTo(canonical);
    assertThat(canonical.lines().count())
        .isLessThanOrEqualTo(Mlir.opt(ir, "--canonicalize").clean().lines().count() * 102 / 100);
  }
}
