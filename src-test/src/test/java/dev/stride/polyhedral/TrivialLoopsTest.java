package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection.Filter;
import dev.stride.core.polyhedral.model.TargetInfo;
import dev.stride.core.polyhedral.schedule.ScheduleOptimizer;
import dev.stride.core.polyhedral.schedule.SchedulerOptions;
import dev.stride.core.polyhedral.schedule.TrivialLoops;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the early decision on flat loops against the full search for a schedule. */
class TrivialLoopsTest {
  private static final int FUNCTIONS = 300 * Integer.getInteger("seeds", 1);
  private static final List<String> SUBSCRIPTS = List.of("i", "i", "i", "i + 1", "2 * i", "k", "0");
  private static final List<String> STATEMENTS =
      List.of(
          "@ = @ + 1;",
          "@ = @ * @;",
          "@ += s;",
          "s += @;",
          "s = @; @ = s;",
          "if (i > k) @ = 2;",
          "if (@ > 0) @ = 0;");
  private static final SchedulerOptions OPTIONS =
      new SchedulerOptions(
          Set.of(SchedulerOptions.Step.values()),
          64,
          true,
          512,
          false,
          new SchedulerOptions.Caches(32 << 10, 512 << 10),
          new TargetInfo(32, 32, 16, false, true, true));

  private final Random random = new Random(1);

  @BeforeAll
  static void needsClang() {
    Llvm.require();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String function(int number) {
    StringBuilder text = new StringBuilder();
    for (int loops = 1 + random.nextInt(2); loops > 0; loops--) {
      text.append("for (long i = 0; i < n; i++) {").append(pick(STATEMENTS));
      text.append(random.nextInt(3) == 0 ? pick(STATEMENTS) : "").append("}\n");
    }
    for (int at = text.indexOf("@"); at >= 0; at = text.indexOf("@")) {
      text.replace(at, at + 1, pick(List.of("a", "b", "c")) + "[" + pick(SUBSCRIPTS) + "]");
    }
    return "float f%d(long n, long k, float *a, float *b, float *c, float s) { %s return s; }\n"
        .formatted(number, text);
  }

  private static ScopDetection detect(Operation function, Filter filter) {
    return new ScopDetection(function, new AnalysisManager(Budget.unlimited()), filter);
  }

  private static boolean gains(ExtractedScop scop) {
    WorkLimit steps = new WorkLimit(Budget.unlimited(), Long.MAX_VALUE);
    ScheduleOptimizer.Result result =
        ScheduleOptimizer.run(scop.withSimplifiedScalars(steps).model(), OPTIONS, steps);
    return result.gains() || !result.blockers().isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {Llvm.RAW, "-O1"})
  void theSearchFindsNothingInLoopsThatAreSkipped(String flags) {
    StringBuilder program = new StringBuilder();
    for (int number = 0; number < FUNCTIONS; number++) {
      program.append(function(number));
    }
    String ir = Core.ir(Llvm.lowerSource(program.toString(), flags), "polly-canonicalize");
    int skipped = 0;
    int gaining = 0;
    for (Operation function : Core.read(SourceText.of(ir)).functions()) {
      if (function.body().isEmpty()) {
        continue;
      }
      ScopDetection early = detect(function, Filter.NON_TRIVIAL);
      skipped += early.trivial().size();
      for (ExtractedScop scop : detect(function, Filter.PROFITABLE).scops()) {
        if (gains(scop)) {
          gaining++;
          assertThat(TrivialLoops.areAllOf(scop.model())).isFalse();
          assertThat(early.scops()).anyMatch(each -> each.entry() == scop.entry());
        }
      }
    }
    assertThat(List.of(skipped, gaining)).allMatch(count -> count > FUNCTIONS / 10);
  }

  @Test
  void aTrivialLoopHasNoGainUnlessItMayRunOnThreads() {
    String ir =
        Llvm.lowerSource(
            "void f(long n, float *a) { for (long i = 0; i < n; i++) a[i] *= 2; }", Llvm.RAW);
    assertThat(
            Core.success(ir, "polly-canonicalize,polly-opt").metrics().passes().get(1).declined())
        .isEqualTo(Map.of("no-gain", 1));
    assertThat(Core.ir(ir, "polly-canonicalize,polly-opt<parallel>")).contains("GOMP_");
  }
}
