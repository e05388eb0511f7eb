package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs generated functions before and after each scalar pass. {@code -Dseeds=N} tries more. */
class ScalarPassesTest {
  private static final int FUNCTIONS = 60;

  static Stream<Arguments> runs() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 1))
        .boxed()
        .flatMap(
            seed ->
                Stream.of(
                        "instsimplify",
                        "early-cse",
                        "simplifycfg",
                        "loop-simplify",
                        "lcssa",
                        "licm",
                        "sroa",
                        "loop-unroll-full",
                        "simplifycfg<no-keep-loops>,early-cse,licm,instsimplify,simplifycfg,licm")
                    .map(passes -> Arguments.of(passes, seed)));
  }

  private static String module(String passes, int seed) {
    return Core.ir(
        RandomCode.generate(new Random(31L * seed + passes.hashCode()), FUNCTIONS), "mem2reg");
  }

  @ParameterizedTest
  @MethodSource("runs")
  void passesKeepWhatTheFunctionsDo(String passes, int seed) {
    String before = module(passes, seed);
    String after = Core.ir(before, passes);
    assertAgree(before, after);
  }

  @ParameterizedTest
  @ValueSource(strings = {"loop-unroll-full,instsimplify,sroa", "polly-canonicalize"})
  void localArraysBecomeValues(String passes) {
    for (int seed = 1; seed <= Integer.getInteger("seeds", 1); seed++) {
      String before = RandomLocalArrays.generate(new Random(seed), FUNCTIONS);
      String after = Core.ir(before, passes);
      assertThat(after.lines().filter(line -> line.contains("alloca"))).hasSizeLessThan(FUNCTIONS);
      assertAgree(before, after);
    }
  }

  private static void assertAgree(String before, String after) {
    assertThat(after).isNotEqualTo(before);
    List<FunctionVerdict> verdicts = Core.compare(before, after, 40_000L * FUNCTIONS).functions();
    assertThat(verdicts).filteredOn(each -> each.verdict() == Verdict.DIFFERS).isEmpty();
    assertThat(verdicts)
        .filteredOn(each -> each.verdict() == Verdict.AGREED)
        .hasSizeGreaterThan(FUNCTIONS * 2 / 3);
  }

  /** A false alarm on the work of opt would be a fault of the comparison, or a find. */
  @ParameterizedTest
  @MethodSource("seeds")
  void theComparisonAcceptsWhatOptMakes(int seed) {
    Llvm.require();
    String before = module("", seed);
    assertAgree(before, Llvm.opt(before, "-S", "-O2").clean());
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void optFindsTheLoopsInCanonicalForm(int seed) {
    Llvm.require();
    for (String passes : List.of("loop-simplify,lcssa", "simplifycfg,licm")) {
      String ir = Core.ir(module(passes, seed), passes);
      assertThat(ir).contains(".lcssa");
      assertThat(Llvm.normalize(Llvm.opt(ir, "-S", "-passes=lcssa").clean()))
          .isEqualTo(Llvm.normalize(ir));
      assertThat(Core.ir(ir, "loop-simplify,lcssa")).isEqualTo(ir);
      // It may still split a loop in two, or fold an exit.
      assertThat(Llvm.opt(ir, "-S", "-passes=loop-simplify").clean().split("\\.backedge\\d*:"))
          .hasSameSizeAs(ir.split("\\.backedge[.\\d]*:"));
    }
  }
}
