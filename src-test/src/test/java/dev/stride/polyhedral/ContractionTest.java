package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.pass.PassRun;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs generated contractions before and after {@code polly-opt}, with caches so small that they
 * have many tiles. {@code -Dseeds=N} tries more, from {@code -DfirstSeed}.
 */
class ContractionTest {
  private static final int ROUNDS = Integer.getInteger("seeds", 1);
  private static final int FIRST = Integer.getInteger("firstSeed", 0);
  private static final int BATCH = 20;
  private static final String WHOLE_LOOPS =
      "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops";
  private static final String SMALL_TILES =
      "min-iterations=0;l1-cache-size=1;l2-cache-size=1;tile-size=4";

  private final Map<String, Integer> counts = new TreeMap<>();

  @BeforeAll
  static void needsClang() {
    Llvm.require();
  }

  private String optimized(String ir, String parameters) {
    CompileResult.Success result =
        Core.success(ir, "polly-canonicalize,polly-opt<" + parameters + ">");
    PassRun run = result.metrics().passes().get(1);
    Stream.of(run.counters(), run.declined())
        .forEach(table -> table.forEach((key, count) -> counts.merge(key, count, Integer::sum)));
    assertThat(counts).doesNotContainKey("illegal-order");
    return result.ir().toString();
  }

  /**
   * The features only choose the sizes of tiles. They are dropped, so that any machine can run the
   * code.
   */
  @ParameterizedTest
  @CsvSource({
    "0, true, -mavx2, '', -O0",
    "1, false, -mavx512f, '', -O1",
    "2, true, -msse2, ;parallel, -O2",
    "3, false, -mavx2, ;parallel, -O0"
  })
  void contractionsPrintTheSameBits(
      int share, boolean isRaw, String features, String parallel, String level) throws Exception {
    String target = System.getProperty("os.arch").equals("amd64") ? " " + features : "";
    for (int round = 0; round < ROUNDS; round++) {
      String program =
          RandomContraction.program(
              FIRST + (4 * round + share) * BATCH, BATCH, "0, 1, 7, 33, 50, 71");
      String ir = Llvm.lowerSource(program, (isRaw ? Llvm.RAW : WHOLE_LOOPS) + target);
      try (NativeProgram before = new NativeProgram(portable(ir), "-O0");
          NativeProgram after =
              new NativeProgram(
                  portable(optimized(ir, SMALL_TILES + parallel)), level + " -lgomp")) {
        List<String> expected = before.run().out().lines().toList();
        for (int threads : parallel.isEmpty() ? List.of(1) : List.of(1, 2, 7)) {
          assertThat(after.runOn(threads).out().lines()).containsExactlyElementsOf(expected);
        }
      }
    }
    assertThat(counts.get("packed"))
        .as("%s", counts)
        .isBetween(BATCH / 4 * ROUNDS, (BATCH - 1) * ROUNDS);
    assertThat(counts.get("parallelized") > BATCH / 4 * ROUNDS)
        .as("%s", counts)
        .isEqualTo(!parallel.isEmpty());
  }

  private static String portable(String ir) {
    return ir.replaceAll("\"target-features\"=\"[^\"]*\"", "");
  }

  /**
   * The interpreter also finds a read outside an array, a use of freed memory, and undefined values
   * that matter.
   */
  @Test
  void theInterpreterFindsNothingUndefined() {
    for (int round = 0; round < ROUNDS; round++) {
      String ir =
          Llvm.lowerSource(
              RandomContraction.program(FIRST + round * BATCH, BATCH, "2, 13"), Llvm.RAW);
      assertThat(Core.printed(optimized(ir, SMALL_TILES + ";parallel")))
          .isNotEmpty()
          .isEqualTo(Core.printed(ir));
    }
    assertThat(counts.get("packed")).isPositive();
  }
}
