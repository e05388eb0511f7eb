package dev.stride.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StructuredResultTest {
  private static final String IR =
      """
      define void @f(i1 %cond, ptr %obj) {
      entry:
        %far = getelementptr i8, ptr %obj, i64 42
        %near = getelementptr i8, ptr %obj, i64 24
        %end = select i1 %cond, ptr %far, ptr %near
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
        %next = add i64 %i, 1
        %p = getelementptr i8, ptr %obj, i64 %next
        %more = icmp ne ptr %p, %end
        br i1 %more, label %loop, label %exit
      exit:
        ret void
      }
      """;

  @Test
  void choicesAreReadable() {
    Map<String, Object> data =
        Core.success(IR, "print<scalar-evolution>", Option.STRUCTURED).analyses().get(0).data();
    List<?> values = (List<?>) data.get("values");
    assertThat(((Map<?, ?>) values.get(2)).get("expression")).isEqualTo("%obj + (%cond ? 42 : 24)");
    String count = "(%cond ? 41 : 23)";
    assertThat(values.get(3))
        .isEqualTo(
            Map.of(
                "value",
                "%i",
                "line",
                8,
                "expression",
                "{0,+,1}<%loop>",
                "unsigned",
                List.of("0", "41"),
                "signed",
                List.of("0", "41"),
                "loop",
                0,
                "exitValue",
                count));
    Map<String, Object> exit =
        Map.of("block", "%loop", "count", count, "constantMax", "41", "symbolicMax", count);
    assertThat(data.get("loops"))
        .isEqualTo(
            List.of(
                Map.of(
                    "name",
                    "%loop",
                    "count",
                    count,
                    "constantMax",
                    "41",
                    "symbolicMax",
                    count,
                    "tripMultiple",
                    2L,
                    "exits",
                    List.of(exit))));
  }
}
