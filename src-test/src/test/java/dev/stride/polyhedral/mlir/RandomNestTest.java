package dev.stride.polyhedral.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.MlirRunner;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random MLIR nests must print the same before and after the polyhedral passes and after raising,
 * natively and in the interpreter.
 */
class RandomNestTest {
  private static final int FUNCTIONS = 20;
  private static final String EAGER = "polly-opt<process-unprofitable;tile-size=2;min-iterations=0";

  private static final String RAISING = "llvm-to-affine-access,delinearize-indexing";

  static IntStream batches() {
    return IntStream.range(Integer.getInteger("first", 0), Integer.getInteger("seeds", 2));
  }

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  @ParameterizedTest
  @MethodSource("batches")
  void nestsKeepTheirResults(int batch) throws IOException {
    NestProgram program = new NestProgram();
    for (int seed = batch * FUNCTIONS; seed < (batch + 1) * FUNCTIONS; seed++) {
      RandomNest nest = new RandomNest(seed);
      program.add("f" + seed, nest.function("f" + seed), nest.matrix, RandomNest.MAX_BOUND, seed);
    }
    assertAgrees(
        program,
        batch,
        "polly-codegen<process-unprofitable>",
        EAGER + ">",
        "polly-canonicalize," + EAGER + ";parallel>",
        RAISING);
    assertThat(program.count("llvm-to-affine-access", "subscripts-raised")).isPositive();
    assertThat(program.count(EAGER + ">", "regions")).isGreaterThan(FUNCTIONS / 2);
  }

  @ParameterizedTest
  @MethodSource("batches")
  void productsKeepTheirResults(int batch) throws IOException {
    NestProgram program = new NestProgram();
    for (int seed = batch * FUNCTIONS; seed < batch * FUNCTIONS + FUNCTIONS / 2; seed++) {
      String matrix = new RandomNest(seed).matrix;
      program.add(
          "f" + seed,
          RandomProduct.function("f" + seed, matrix, seed),
          matrix,
          RandomNest.SIDE,
          seed);
    }
    String small = "polly-opt<min-iterations=0;l1-cache-size=1;l2-cache-size=2;vector-width=128";
    assertAgrees(program, batch, "polly-opt<min-iterations=0>", small + ";parallel>", RAISING);
    assertThat(program.count(small + ">", "packed")).isPositive();
  }

  /** The interpreter also finds accesses out of bounds, and uses of poison. */
  private static void assertAgrees(NestProgram program, int batch, String... pipelines)
      throws IOException {
    List<String> expected = MlirRunner.printed(program.after("")).lines().toList();
    assertThat(expected).hasSizeGreaterThan(FUNCTIONS);
    for (String passes : pipelines) {
      String after = program.after(passes);
      assertThat(MlirRunner.printed(after).lines().toList())
          .as("%s on batch %s", passes, batch)
          .isEqualTo(expected);
      assertThat(Core.printed(after).lines().toList())
          .as("%s on batch %s, interpreted", passes, batch)
          .isEqualTo(expected);
    }
  }
}
