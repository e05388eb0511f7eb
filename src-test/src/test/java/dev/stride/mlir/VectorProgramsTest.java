package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.vector.VectorDialect;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs programs with vectors here and in mlir-runner. {@code -Dseeds=N} generates more. */
class VectorProgramsTest {
  private static final String PASSES = "cse,canonicalize{test-convergence},dce";

  /** No pass of mlir-opt lowers a scan, or a masked contraction. */
  private static final String SCRIPT =
      """
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @__transform_main(%root: !transform.any_op) {
          %all = transform.structured.match ops{["func.func"]} in %root
              : (!transform.any_op) -> !transform.any_op
          transform.apply_patterns to %all {
            transform.apply_patterns.vector.lower_scan
            transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
          } : !transform.any_op
          transform.yield
        }
      }
      """;

  private static final String LOWERING =
      "--transform-interpreter --one-shot-bufferize=bufferize-function-boundaries"
          + " --lower-vector-mask --lower-vector-multi-reduction=lowering-strategy=inner-reduction"
          + " --convert-vector-to-scf --expand-strided-metadata --lower-affine --convert-scf-to-cf"
          + " --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

  private Path script = Path.of("");

  @BeforeEach
  void writeScript(@TempDir Path folder) throws IOException {
    Llvm.require();
    script = Files.writeString(folder.resolve("script.mlir"), SCRIPT);
  }

  static List<Path> programs() {
    return Resources.files("runner");
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  private String printedByRunner(String ir) {
    String passes =
        "--transform-preload-library=transform-library-paths=" + script + " " + LOWERING;
    Path libraries = Path.of(Llvm.executable("mlir-runner")).resolveSibling("../lib");
    return withoutAddresses(
        Llvm.run(
                "mlir-runner",
                Mlir.opt(ir, passes.split(" ", -1)).clean(),
                "--entry-point-result=void",
                "--shared-libs=" + libraries.resolve("libmlir_c_runner_utils.so"),
                "--shared-libs=" + libraries.resolve("libmlir_runner_utils.so"))
            .out());
  }

  private static String withoutAddresses(String printed) {
    return printed.replaceAll("0x\\p{XDigit}+", "ADDRESS");
  }

  private void assertRunsAsInRunner(String ir) {
    String expected = printedByRunner(ir);
    assertThat(withoutAddresses(Core.printed(ir))).isNotEmpty().isEqualTo(expected);
    assertThat(withoutAddresses(Core.printed(Core.ir(ir, PASSES)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramPrintsWhatItDoesInMlirRunner(Path program) {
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
  void aGeneratedProgramPrintsWhatItDoesInMlirRunner(int seed) {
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
