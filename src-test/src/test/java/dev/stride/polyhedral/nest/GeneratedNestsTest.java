package dev.stride.polyhedral.nest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs generated nests before and after the polyhedral passes. {@code -Dkernels=N} builds so many
 * natively, from {@code -DfirstSeed}.
 */
class GeneratedNestsTest {
  private static final int BATCH = 20;
  private static final int KERNELS = Integer.getInteger("kernels", 2 * BATCH);
  private static final int FIRST = Integer.getInteger("firstSeed", 0);
  private static final int PROBED = Integer.getInteger("probed", 60);
  private static final int PROBES = 24;
  private static final List<Long> SIZES =
      List.of(0L, 0L, 1L, 2L, 2L, 3L, 4L, 100L, 130L, 131L, 1000L, 30_000L, 1L << 30);

  private static Path driver;

  private int regions;

  @BeforeAll
  static void buildDriver(@TempDir Path folder) {
    Llvm.require();
    driver = folder.resolve("driver.o");
    Llvm.run(
            "clang",
            "",
            "-O2",
            "-c",
            Resources.path("nests/driver.c").toString(),
            "-o",
            driver.toString())
        .clean();
  }

  private static String lowered(int firstSeed, int count, String flags) {
    return Llvm.run(
            "clang",
            NestProgram.of(firstSeed, count),
            ("-w -ffp-contract=off -S -emit-llvm -xc - -o - " + flags).split(" ", -1))
        .clean();
  }

  private String optimized(String ir, String pass) {
    CompileResult.Success result = Core.success(ir, "polly-canonicalize," + pass);
    assertThat(result.metrics().passes().get(1).declined()).doesNotContainKey("illegal-order");
    regions += result.metrics().passes().get(1).counters().get("regions");
    return result.ir().toString();
  }

  private static List<String> output(String ir, String level)
      throws IOException, InterruptedException {
    try (NativeProgram program = new NativeProgram(ir, level + " " + driver)) {
      return program.run().out().lines().toList();
    }
  }

  @Test
  void nestsPrintTheSameWithAndWithoutTheBackEndsOptimiser() throws Exception {
    for (int batch = 0; batch < KERNELS / BATCH; batch++) {
      buildAndCompare(batch);
    }
    assertThat(regions).isGreaterThan(KERNELS / 4);
  }

  private void buildAndCompare(int batch) throws Exception {
    String before = lowered(FIRST + batch * BATCH, BATCH, batch % 2 == 0 ? Llvm.RAW : "-O1");
    String after =
        optimized(
            before,
            batch % 3 == 1
                ? "polly-opt<process-unprofitable;min-iterations=0;tile-size=4>"
                : "polly-opt<min-iterations=0>");
    List<String> expected = output(before, "-O0");
    assertThat(output(after, "-O0")).containsExactlyElementsOf(expected);
    assertThat(output(after, "-O3")).containsExactlyElementsOf(expected);
  }

  /** Some sizes are huge and others leave nothing to do, so that empty iterations stand out. */
  @ParameterizedTest
  @CsvSource({
    "0, -O1, polly-codegen",
    "1, '', polly-opt<process-unprofitable;min-iterations=0>",
    "2, -O1, polly-opt<process-unprofitable;min-iterations=0;tile-size=4>"
  })
  void newLoopsGoRoundAboutAsOftenAsTheOld(int share, String level, String pass) {
    int compared = 0;
    for (int first = FIRST + share * PROBED; first < FIRST + (share + 1) * PROBED; first += BATCH) {
      String before = lowered(first, BATCH, level.isEmpty() ? Llvm.RAW : level);
      StepCount steps = new StepCount(before, optimized(before, pass));
      for (int seed = first; seed < first + BATCH; seed++) {
        Random random = new Random(seed);
        for (int probe = 0; probe < PROBES; probe++) {
          compared += steps.compare("probe" + seed, probe(random)) ? 1 : 0;
        }
      }
    }
    assertThat(regions).isGreaterThan(PROBED / 2);
    assertThat(compared).isGreaterThan(PROBED * PROBES / 4);
  }

  private static List<Long> probe(Random random) {
    return Stream.concat(
            Stream.generate(() -> SIZES.get(random.nextInt(SIZES.size()))).limit(3),
            Stream.of(random.nextLong(-1, 3), 140L))
        .toList();
  }
}
