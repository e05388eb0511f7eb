package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.vector.VectorDialect;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.MlirRunner;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs programs with vectors here and in mlir-runner. {@code -Dseeds=N} generates more. */
class VectorProgramsTest {
  private static final String PASSES = "cse,canonicalize{test-convergence},dce";

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static List<Path> programs() {
    return Resources.files("runner");
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  private static void assertRunsAsInRunner(String ir) throws IOException {
    String expected = MlirRunner.printed(ir);
    assertThat(MlirRunner.withoutAddresses(Core.printed(ir))).isNotEmpty().isEqualTo(expected);
    assertThat(MlirRunner.withoutAddresses(Core.printed(Core.ir(ir, PASSES)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramPrintsWhatItDoesInMlirRunner(Path program) throws IOException {
    assertRunsAsInRunner(Resources.read(program));
  }

  @Test
  void theProgramsUseEveryOperationOnFixedVectors() {
    String all =
        programs().stream()
            .map(program -> Core.ir(Resources.read(program), "", Option.GENERIC))
            .collect(Collectors.joining());
    assertThat(VectorDialect.DIALECT.ops())
        .map(DeclaredOp::name)
        .filteredOn(name -> !all.contains('"' + name + '"'))
        .containsExactlyInAnyOrder(
            "vector.vscale", "vector.scalable.extract", "vector.scalable.insert");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aGeneratedProgramPrintsWhatItDoesInMlirRunner(int seed) throws IOException {
    assertRunsAsInRunner(RandomVectorProgram.generate(seed, 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void canonicalizeDoesAsMuchAsThatOfMlirOpt(int seed) {
    String ir = RandomVectorProgram.generate(seed, 200);
    String ours = Core.ir(ir, "canonicalize");
    assertThat(Core.printed(ours)).isEqualTo(Core.printed(ir));
    assertThat(Mlir.opt(ours).clean()).isEqualTo(ours);
    assertThat(ours.lines().count())
        .isLessThanOrEqualTo(Mlir.opt(ir, "--canonicalize").clean().lines().count());
  }
}
