package dev.stride.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import dev.stride.core.pass.PassRun;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.MlirExecution;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs generated functions on every input, before and after. {@code -Dseeds=N} tries more. */
class SelectedAddressTest {
  private static final String SPLIT = "split-selected-access";
  private static final String RAISE = "llvm-to-affine-access";

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  private static String functions(int count, IntFunction<String> generator) {
    return IntStream.range(0, count).mapToObj(generator).collect(Collectors.joining());
  }

  private static String mlir(int seed, boolean hasNulls) {
    Random random = new Random(seed);
    return functions(60, number -> RandomSelects.generate("f" + number, random, hasNulls))
        + RandomSelects.SUPPORT;
  }

  /** What each function gives for each input; null where that is undefined. */
  private static List<List<RuntimeValue>> results(IrModule module) {
    Runs runs = new Runs(module);
    List<List<RuntimeValue>> results = new ArrayList<>();
    for (Operation function : module.functions().subList(0, 60)) {
      for (List<RuntimeValue> input : Runs.allInputs(function)) {
        RunOutcome ending = runs.run(function, input, Tracer.NONE);
        assertThat(ending.kind())
            .as(ending.format())
            .isIn(RunOutcome.Kind.RETURNED, RunOutcome.Kind.UNDEFINED);
        results.add(ending.isComplete() ? ending.results() : null);
      }
    }
    return results;
  }

  private static void assertRefines(
      List<List<RuntimeValue>> before, List<List<RuntimeValue>> after) {
    assertThat(before.stream().filter(Objects::nonNull).count()).isGreaterThan(before.size() / 2);
    assertThat(IntStream.range(0, before.size()))
        .as("runs that differ, 32 for each function")
        .noneMatch(run -> before.get(run) != null && !before.get(run).equals(after.get(run)));
  }

  private static void assertFired(CompileResult.Success success, String... counters) {
    for (String counter : counters) {
      assertThat(success.metrics().passes().get(0).counters().get(counter))
          .as(counter)
          .isPositive();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void mlirGivesWhatItGave(int seed) {
    String ir = mlir(seed, true);
    List<List<RuntimeValue>> before = results(Mlir.read(ir));
    for (String passes : List.of(SPLIT, RAISE, RAISE + ",canonicalize,cse," + RAISE)) {
      CompileResult.Success success = Core.success(ir, passes);
      assertFired(success, "select-guards", "if-guards", "null-sides", "handed-out", "moved-up");
      assertRefines(before, results(Mlir.read(success.ir().toString())));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void llvmIrGivesWhatItGave(int seed) {
    Random random = new Random(seed);
    String ir = functions(60, number -> RandomBranches.generate("f" + number, random));
    CompileResult.Success success = Core.success(ir, SPLIT);
    assertFired(success, "select-guards", "if-guards", "null-sides");
    assertRefines(
        results(Core.read(SourceText.of(ir))),
        results(Core.read(SourceText.of(success.ir().toString()))));
    Llvm.require();
    assertThat(Llvm.opt(success.ir().toString(), "-disable-output").clean()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void mlirRunnerAgrees(int seed) {
    Llvm.require();
    String ir = mlir(seed, false);
    String expected = MlirExecution.observe(ir);
    assertThat(Core.printed(MlirExecution.program(ir))).as("the interpreter").isEqualTo(expected);
    CompileResult.Success raised = Core.success(ir, RAISE);
    assertFired(raised, "select-guards", "if-guards");
    assertThat(MlirExecution.observe(raised.ir().toString())).isNotEmpty().isEqualTo(expected);
  }

  @Test
  void aLongChainIsNotCopiedForEachAccess() {
    String chain =
        functions(
            3000,
            number ->
                "%%p%s = getelementptr i8, ptr %%p%s, i64 1\nstore i8 0, ptr %%p%1$s\n"
                    .formatted(number + 1, number));
    CompileResult.Success success =
        Core.success(
            "define void @f(i1 %c, ptr %a, ptr %b) {\n%p0 = select i1 %c, ptr %a, ptr %b\n"
                + chain
                + "ret void\n}",
            SPLIT);
    PassRun run = success.metrics().passes().get(0);
    assertThat(run.declined().get("too-many-links")).isGreaterThan(2000);
    assertThat(success.ir().toString().lines().count()).isLessThan(300 * 3000);
  }
}
