package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.core.machine.RunOutcome;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.MlirRunner;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs programs with tensors and linalg here and in mlir-runner. {@code -Dseeds=N} generates more.
 */
class TensorProgramsTest {
  private static final String PASSES =
      "cse,canonicalize{test-convergence},loop-invariant-code-motion";

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static List<Path> programs() {
    return Resources.files("tensor-programs");
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 3));
  }

  private static String printed(String ir) {
    return MlirRunner.withoutAddresses(Core.printed(ir));
  }

  private static void assertRunsAsInRunner(String ir) throws IOException {
    String expected = MlirRunner.printed(ir);
    assertThat(printed(ir)).isNotEmpty().isEqualTo(expected);
    assertThat(printed(Mlir.opt(Core.ir(ir, PASSES)).clean())).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramPrintsWhatItDoesInMlirRunner(Path program) throws IOException {
    assertRunsAsInRunner(Resources.read(program));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aGeneratedProgramPrintsWhatItDoesInMlirRunner(int seed) throws IOException {
    assertRunsAsInRunner(RandomTensorProgram.generate(seed, 60, false));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void canonicalizeGainsNearlyAsMuchAsThatOfMlirOpt(int seed) {
    String ir = Core.ir(RandomTensorProgram.generate(seed, 300, true), "cse");
    String ours = Core.ir(ir, "canonicalize{test-convergence}");
    long before = ir.lines().count();
    assertThat(printed(Mlir.opt(ours).clean())).isEqualTo(printed(ir));
    assertThat(before - ours.lines().count())
        .isGreaterThan((before - Mlir.opt(ir, "--canonicalize").clean().lines().count()) * 9 / 10);
  }

  /** Every named operation is lowered, with sizes that are known only at run time. */
  @ParameterizedTest
  @ValueSource(strings = {"convert-linalg-to-loops", "convert-linalg-to-affine-loops"})
  void loopsAreThoseOfMlirOpt(String pass) {
    String ir =
        Core.ir(Resources.read(Resources.path("mlir/linalg-named.mlir")), "")
            .replaceAll("%\\d+ = (linalg.*) -> tensor<.*>", "$1")
            .replaceAll("tensor<(\\?|[fi]32)", "memref<$1");
    assertThat(constantsSorted(Core.ir(ir, pass)))
        .noneMatch(line -> line.contains("linalg."))
        .isEqualTo(constantsSorted(Mlir.opt(ir, "--" + pass).clean()));
  }

  /** The order of the constants at the top of a function follows from the order of the folds. */
  private static List<String> constantsSorted(String ir) {
    return ir.lines()
        .sorted(Comparator.comparing(line -> line.contains("arith.constant") ? line : ""))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void loopsDoWhatTheOperationsDo(Path program) {
    String bufferized =
        Mlir.opt(
                Resources.read(program),
                "--convert-elementwise-to-linalg",
                "--one-shot-bufferize=bufferize-function-boundaries allow-unknown-ops")
            .clean();
    assertThat(printed(Core.ir(bufferized, "convert-linalg-to-affine-loops")))
        .isNotEmpty()
        .isEqualTo(printed(bufferized));
  }

  /** mlir-opt cannot lower these two. */
  @Test
  void scatterPutsBackWhatGatherTook() {
    String ir =
        """
        func.func @f(%t: tensor<3x2xi32>, %at: tensor<2x1xindex>) -> (tensor<2x2xi32>, tensor<3x2xi32>) {
          %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
          %zeros = arith.constant dense<0> : tensor<3x2xi32>
          %back = tensor.scatter %rows into %zeros[%at] scatter_dims([0]) unique
              : (tensor<2x2xi32>, tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<3x2xi32>
          return %rows, %back : tensor<2x2xi32>, tensor<3x2xi32>
        }""";
    List<Integer> elements = List.of(1, 2, 3, 4, 5, 6);
    assertThat(Core.run(ir, "f", elements, List.of(2, 0)).report().results())
        .hasToString("[[[5, 6], [1, 2]], [[1, 2], [0, 0], [5, 6]]]");
    assertThat(Core.run(ir, "f", elements, List.of(1, 1)).detail()).contains("not unique");
    assertThat(Core.run(ir, "f", elements, List.of(3, 1)).detail())
        .contains("index 3 is outside dimension 0");
  }

  @Test
  void aHugeTensorStopsTheRunBeforeItIsAllocated() {
    String ir =
        """
        func.func @f(%n: index, %x: f32) -> f32 {
          %t = tensor.splat %x[%n, %n] : tensor<?x?xf32>
          %sum = arith.addf %t, %t : tensor<?x?xf32>
          %c0 = arith.constant 0 : index
          %first = tensor.extract %sum[%c0, %c0] : tensor<?x?xf32>
          return %first : f32
        }""";
    assertThat(Core.run(ir, "f", 3, 1.5).report().results()).containsExactly(3.0);
    assertThat(Core.run(ir, "f", 1_000_000, 1.5).report().outcome().kind())
        .isEqualTo(RunOutcome.Kind.EXHAUSTED);
  }

  @Test
  void aNamedOperationWithAnotherBodyKeepsIt() {
    String generic =
        Core.ir(
            """
            func.func @f(%a: memref<2xi32>, %c: memref<i32>) {
              linalg.dot ins(%a, %a : memref<2xi32>, memref<2xi32>) outs(%c : memref<i32>)
              return
            }""",
            "", Option.GENERIC);
    assertThat(Core.ir(generic, "")).contains("linalg.dot ins(");
    assertThat(Core.ir(generic.replace("arith.muli", "arith.subi"), ""))
        .contains("\"linalg.dot\"", "arith.subi");
  }
}
