package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs generated programs that reuse allocated memory for other types, before and after the passes.
 * Each load has a tag that is compatible with the last store to its cell, so they are valid C.
 * {@code -Dseeds=N} tries more.
 */
class EffectiveTypesTest {
  private static final int FUNCTIONS = 600;
  private static final int POINTERS = 3;
  private static final int CELLS = 2;

  /** The tags are {@code !0} for int, {@code !1} for float and {@code !2} for char. */
  private static final int CHAR = 2;

  private static final String PRELUDE =
      """
      @format = constant [7 x i8] c"%d %d\\0A\\00"
      declare i32 @printf(ptr, ...)
      declare noalias ptr @malloc(i64)
      !0 = !{!3, !3, i64 0}
      !1 = !{!4, !4, i64 0}
      !2 = !{!5, !5, i64 0}
      !3 = !{!"int", !5, i64 0}
      !4 = !{!"float", !5, i64 0}
      !5 = !{!"char", !6, i64 0}
      !6 = !{!"types"}
      """;

  /** A load, or a store of {@code value}. */
  private record Step(boolean stores, int pointer, int tag, String value) {}

  private final Random random = new Random(1);

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    List<String> values = new ArrayList<>(List.of("5"));
    for (int count = 4 + random.nextInt(5); steps.size() < count; ) {
      boolean stores = random.nextInt(3) > 0;
      String value =
          !stores
              ? "%v" + steps.size()
              : random.nextBoolean()
                  ? values.get(random.nextInt(values.size()))
                  : Integer.toString(10 + steps.size());
      steps.add(new Step(stores, random.nextInt(POINTERS), random.nextInt(7) / 3, value));
      values.add(value);
    }
    return steps;
  }

  private static boolean isValid(List<Step> run, int[] cellOf) {
    int[] types = {CHAR, CHAR};
    for (Step step : run) {
      int cell = cellOf[step.pointer];
      if (step.stores) {
        types[cell] = step.tag;
      } else if (step.tag != CHAR && types[cell] != CHAR && types[cell] != step.tag) {
        return false;
      }
    }
    return true;
  }

  private static String text(List<Step> steps) {
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      String rest = "ptr %%p%d, !tbaa !%d\n".formatted(step.pointer, step.tag);
      text.append(
          step.stores
              ? "  store i32 %s, %s".formatted(step.value, rest)
              : "  %s = load i32, %s".formatted(step.value, rest));
    }
    return text.toString();
  }

  /** The steps from {@code from} up to {@code to} run twice. It returns a hash of all it loads. */
  @SuppressWarnings("OrphanedFormatString") // A percent sign starts the name of a value.
  private static String function(int number, List<Step> steps, int from, int to) {
    StringBuilder hash = new StringBuilder("  %h0 = add i32 0, 0\n");
    List<Step> loads = steps.stream().filter(step -> !step.stores).toList();
    for (int index = 0; index < loads.size(); index++) {
      hash.append(
          "  %%m%1$d = mul i32 %%h%1$d, 7\n  %%h%2$d = add i32 %%m%1$d, %3$s\n"
              .formatted(index, index + 1, loads.get(index).value));
    }
    return """
        define i32 @f%d(ptr %%p0, ptr %%p1, ptr %%p2) {
        entry:
        %s  br label %%loop
        loop:
          %%first = phi i1 [ true, %%entry ], [ false, %%loop ]
          %%moving = phi ptr [ %%p2, %%entry ], [ %%p2, %%loop ]
        %s  br i1 %%first, label %%loop, label %%end
        end:
        %s%s  ret i32 %%h%d
        }
        """
        .formatted(
            number,
            text(steps.subList(0, from)),
            text(steps.subList(from, to)).replace("%p2", "%moving"),
            text(steps.subList(to, steps.size())),
            hash,
            loads.size());
  }

  private static String call(int number, int[] cellOf) {
    return """
          store i32 1, ptr %%c0
          store i32 2, ptr %%c1
          %%r%1$d = call i32 @f%1$d(ptr %%c%2$d, ptr %%c%3$d, ptr %%c%4$d)
          %%a%1$d = load i32, ptr %%c0
          %%b%1$d = load i32, ptr %%c1
          call i32 (ptr, ...) @printf(ptr @format, i32 %1$d, i32 %%r%1$d)
          call i32 (ptr, ...) @printf(ptr @format, i32 %%a%1$d, i32 %%b%1$d)
        """
        .formatted(number, cellOf[0], cellOf[1], cellOf[2]);
  }

  private String program(int functions) {
    StringBuilder text = new StringBuilder(PRELUDE);
    StringBuilder main = new StringBuilder();
    for (int number = 0; number < functions; ) {
      List<Step> steps = steps();
      int from = random.nextInt(steps.size() - 1);
      int to = Math.min(steps.size(), from + random.nextInt(5));
      int[] cellOf = random.ints(POINTERS, 0, CELLS).toArray();
      List<Step> run = new ArrayList<>(steps.subList(0, to));
      run.addAll(steps.subList(from, steps.size()));
      if (isValid(run, cellOf)) {
        text.append(function(number, steps, from, to));
        main.append(call(number++, cellOf));
      }
    }
    return text
        + """
        define i32 @main() {
          %%c0 = call ptr @malloc(i64 4)
          %%c1 = call ptr @malloc(i64 4)
        %s  ret i32 0
        }
        """
            .formatted(main);
  }

  @Test
  void validationSeesTheLossOfAStoreThatRestoresTheType() {
    String function =
        """
        define void @f(ptr %%p, ptr %%q) {
          store i32 5, ptr %%p, !tbaa !0
          store i32 6, ptr %%q, !tbaa !1
          %s
          ret void
        }
        """;
    String before = PRELUDE + function.formatted("store i32 5, ptr %p, !tbaa !0");
    String after = PRELUDE + function.formatted("");
    assertThat(Core.compare(before, after, 100_000).functions())
        .extracting(FunctionVerdict::verdict)
        .containsExactly(Verdict.DIFFERS);
  }

  @Test
  void aCopyInPlaceStaysHoweverManyTagsThereAre() {
    StringBuilder loads = new StringBuilder();
    StringBuilder tags = new StringBuilder();
    for (int tag = 100; tag < 200; tag++) {
      loads.append("load volatile i32, ptr %%p, !tbaa !%d\n".formatted(tag));
      tags.append(
          "!%1$d = !{!9%1$d, !9%1$d, i64 0} !9%1$d = !{!\"t%1$d\", !5, i64 0}\n".formatted(tag));
    }
    String function =
        """
        define i32 @f(ptr %%p, ptr %%q, ptr %%r) {
          %s
          store i32 6, ptr %%p, !tbaa !0
          store i32 8, ptr %%q, !tbaa !1
          %%bits = load i32, ptr %%r, !tbaa !2
          store i32 %%bits, ptr %%r, !tbaa !2
          %%v = load i32, ptr %%p, !tbaa !0
          ret i32 %%v
        }
        """;
    assertThat(Core.ir(PRELUDE + tags + function.formatted(loads), "early-cse"))
        .contains("store i32 %bits", "ret i32 %v");
  }

  @ParameterizedTest
  @ValueSource(strings = {"early-cse", "licm", "early-cse,licm,early-cse,licm"})
  void passesKeepWhatTheProgramPrints(String passes) {
    for (int seed = 0; seed < Integer.getInteger("seeds", 1); seed++) {
      String before = program(FUNCTIONS);
      String after = Core.ir(before, passes);
      assertThat(after).isNotEqualTo(Core.ir(before, ""));
      assertThat(Core.printed(after).lines().toList())
          .hasSize(2 * FUNCTIONS)
          .isEqualTo(Core.printed(before).lines().toList());
    }
  }
}
