package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs programs before and after the passes. They must print the same. */
class ExecutionTest {
  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void randomPrograms(int seed) {
    String ir = RandomProgram.generate(new Random(seed), 100);
    String expected = Llvm.run("lli", ir, "-O0").clean();
    assertThat(expected.lines().distinct()).hasSizeGreaterThan(100);
    for (String passes :
        List.of(
            "mem2reg",
            "dce,mem2reg,dce",
            Core.CLEANUP,
            "licm,simplifycfg,early-cse,mem2reg,lcssa")) {
      String result = Core.ir(ir, passes);
      assertThat(result).contains(" phi ").doesNotContain("%fuel = alloca");
      assertThat(Llvm.run("lli", result, "-O0").clean()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"control.c", "objects.cpp", "numbers.c"})
  void ourOwnPrograms(String program) {
    for (String flags : List.of("-O0 -g", Llvm.RAW)) {
      String ir = Llvm.lower(program, flags);
      String result = Core.ir(ir, Core.CLEANUP, Option.IGNORE_OPTNONE);
      assertThat(result).contains(" phi ").doesNotContain("optnone");
      assertThat(Llvm.run("lli", result).clean())
          .isNotEmpty()
          .isEqualTo(Llvm.run("lli", ir).clean());
    }
  }
}
