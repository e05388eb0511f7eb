package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.pass.PassRun;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Runs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs generated nests before and after {@code polly-opt}. {@code -Dseeds=N} tries more, from
 * {@code -DfirstSeed}.
 */
class PollyOptTest {
  private static final int ROUNDS = Integer.getInteger("seeds", 1);
  private static final int FIRST = Integer.getInteger("firstSeed", 0);
  private static final int BATCH = 40;
  private static final String EAGER =
      "polly-canonicalize,polly-opt<process-unprofitable;min-iterations=0;tile-size=3>";

  private final Map<String, Integer> counts = new TreeMap<>();

  private String optimized(String ir, String passes) {
    CompileResult.Success result = Core.success(ir, passes);
    PassRun run = result.metrics().passes().get(1);
    Stream.of(run.counters(), run.declined())
        .forEach(table -> table.forEach((key, count) -> counts.merge(key, count, Integer::sum)));
    assertThat(counts).doesNotContainKey("illegal-order");
    return result.ir().toString();
  }

  private String output(String ir, String level) throws Exception {
    try (NativeProgram program = new NativeProgram(ir, level)) {
      return program.run().out();
    }
  }

  @ParameterizedTest
  @CsvSource({"0, true, 3, -O1", "1, false, 2, -O0", "2, true, 8, -O2"})
  void kernelsPrintTheSameBits(int share, boolean isRaw, int tileSize, String level)
      throws Exception {
    Llvm.require();
    for (int round = 0; round < ROUNDS; round++) {
      String ir =
          Llvm.lowerSource(
              RandomKernel.program(FIRST + (3 * round + share) * BATCH, BATCH),
              isRaw ? Llvm.RAW : "-O1 -fno-discard-value-names");
      String after =
          optimized(
              ir,
              "polly-canonicalize,polly-opt<min-iterations=0;tile-size="
                  + tileSize
                  + (share < 2 ? ";process-unprofitable>" : ">"));
      assertThat(output(after, level).lines())
          .containsExactlyElementsOf(output(ir, "-O0").lines().toList());
    }
    assertFired("distributed", "interchanged", "expanded", "jammed", "tiled", "fused", "held");
    // These kernels give nothing to skew once clang has optimised them.
    if (isRaw) {
      assertFired("skewed");
    }
  }

  @Test
  void kernelsPrintTheSameBitsOnAnyNumberOfThreads() throws Exception {
    Llvm.require();
    for (int round = 0; round < ROUNDS; round++) {
      String ir =
          Llvm.lowerSource(
              RandomKernel.program(FIRST + round * BATCH, BATCH),
              round % 2 == 0 ? Llvm.RAW : "-O1");
      String expected = output(ir, "-O0");
      try (NativeProgram after =
          new NativeProgram(optimized(ir, EAGER.replace(">", ";parallel>")), "-O1 -lgomp")) {
        for (int threads : List.of(1, 2, 7)) {
          assertThat(after.runOn(threads).out().lines())
              .containsExactlyElementsOf(expected.lines().toList());
        }
      }
    }
    assertThat(counts.get("parallelized")).isGreaterThan(BATCH / 2 * ROUNDS);
  }

  private void assertFired(String... counters) {
    for (String counter : counters) {
      assertThat(counts.get(counter)).as("%s in %s", counter, counts).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "scalars, expanded",
    "distribute, distributed",
    "permute, interchanged",
    "jam, jammed",
    "tile, tiled",
    "skew, skewed",
    "fuse, fused"
  })
  void eachStepCanBeSwitchedOff(String step, String counter) throws Exception {
    Llvm.require();
    String ir = Llvm.lowerSource(RandomKernel.program(BATCH / 2, BATCH / 2), Llvm.RAW);
    assertThat(output(optimized(ir, EAGER.replace(">", ";no-" + step + ">")), "-O0"))
        .isEqualTo(output(ir, "-O0"));
    assertThat(counts.get(counter)).isZero();
    optimized(ir, EAGER);
    assertFired(counter);
  }

  @ParameterizedTest
  @MethodSource("dev.stride.testing.NativeProgram#kernels")
  void theBenchmarksKernelsPrintTheSameBits(Path source) throws Exception {
    Llvm.require();
    String ir = NativeProgram.lowered(source);
    try (NativeProgram before = new NativeProgram(ir, "-O0");
        NativeProgram after =
            new NativeProgram(
                optimized(ir, "polly-canonicalize,polly-opt<min-iterations=0;tile-size=8>"),
                "-O3")) {
      assertThat(after.run("small").out()).isNotEmpty().isEqualTo(before.run("small").out());
    }
    // The cost model leaves these two alone.
    if (!source.endsWith("blur.c") && !source.endsWith("distances.c")) {
      assertFired("regions");
    }
  }

  @Test
  void whatTheMetadataPromisesIsTrue() {
    Llvm.require();
    AliasMetadataCheck check = new AliasMetadataCheck();
    for (int round = 0; round < ROUNDS; round++) {
      IrModule module =
          Core.read(
              SourceText.of(
                  optimized(
                      Llvm.lowerSource(
                          RandomKernel.program(FIRST + round * BATCH, BATCH), Llvm.RAW),
                      EAGER)));
      Runs runs = new Runs(module, 100_000_000);
      for (Operation function : module.functions()) {
        for (int apart = 0; apart < 2 && Program.nameOf(function).contains("drive"); apart++) {
          RunOutcome ending =
              runs.run(
                  function, List.of(Bits.of(9, 32), Bits.of(8, 32), Bits.of(apart, 32)), check);
          assertThat(ending.kind())
              .as("%s: %s", Program.nameOf(function), ending.format())
              .isEqualTo(RunOutcome.Kind.RETURNED);
        }
      }
    }
    assertThat(List.of(check.scoped, check.grouped)).allMatch(count -> count > 1000);
  }

  @Test
  void irregularRegionsLeaveTheSameMemory() {
    int compared = 0;
    for (int seed = FIRST; seed < FIRST + 120 * ROUNDS; seed++) {
      String before = RandomRegion.module(seed);
      String after = optimized(before, EAGER);
      boolean isRewritten = after.contains("polly.start");
      List<IrModule> modules =
          Stream.of(before, after).map(ir -> Core.read(SourceText.of(ir))).toList();
      Runs original = new Runs(modules.get(0), 100_000);
      Runs reordered = new Runs(modules.get(1), 10_000_000);
      Random random = new Random(seed);
      for (int count = 0; count < 8; count++) {
        List<RuntimeValue> input = RandomRegion.input(random);
        RunOutcome expected =
            original.run(modules.get(0).functions().get(3), input, new AliasMetadataCheck());
        if (expected.isComplete()) {
          RunOutcome actual =
              reordered.run(modules.get(1).functions().get(3), input, new AliasMetadataCheck());
          assertThat(actual.results())
              .as("seed %d on %s: %s", seed, input, actual.format())
              .isEqualTo(expected.results());
          compared += isRewritten ? 1 : 0;
        }
      }
    }
    assertFired("distributed");
    assertThat(compared).as("runs of rewritten regions").isGreaterThan(500 * ROUNDS);
  }

  @Test
  void theOutputIsTheSameOnEveryRunAndASecondRunChangesNothing() {
    Llvm.require();
    String ir = Llvm.lowerSource(RandomKernel.program(0, BATCH / 2), Llvm.RAW);
    String once = Core.ir(ir, EAGER);
    assertThat(Core.ir(ir, EAGER)).contains("polly.start").isEqualTo(once);
    assertThat(Core.ir(once, "polly-opt")).isEqualTo(Core.ir(once, "verify"));
  }
}
