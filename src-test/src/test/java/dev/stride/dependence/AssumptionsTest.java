package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the data says of dependences that are only assumed, and of early exits. */
class AssumptionsTest {
  private static final String NEST =
      """
      define void @f(ptr noalias %A, ptr noalias %B, i64 %n, i64 %m) {
      entry:
        br label %outer
      outer:
        %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
        br label %inner
      inner:
        %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
        %p = getelementptr inbounds i64, ptr %B, i64 %j
        %k = load i64, ptr %p
        %more = icmp slt i64 TEST
        br i1 %more, label %body, label %latch
      body:
        %row = mul nsw i64 %i, %m
        %flat = add nsw i64 %row, %j
        %square = mul nsw i64 %i, %j
        %byte = trunc i64 %j to i8
        %low = sext i8 %byte to i64
        %q = getelementptr inbounds i32, ptr %A, i64 SUBSCRIPT
        store i32 0, ptr %q
        %j.next = add nsw i64 %j, 1
        %stays = icmp ne i64 %k, 0
        br LATCH
      latch:
        %i.next = add nsw i64 %i, 1
        %again = icmp slt i64 %i.next, %n
        br i1 %again, label %outer, label %done
      done:
        ret void
      }
      """;

  private static List<Map<?, ?>> listOf(String key, String test, String subscript, String latch) {
    String ir = NEST.replace("TEST", test).replace("SUBSCRIPT", subscript).replace("LATCH", latch);
    Map<String, Object> data =
        Core.success(ir, "print<da>", Option.STRUCTURED).analyses().get(0).data();
    return ((List<?>) data.get(key)).stream().<Map<?, ?>>map(entry -> (Map<?, ?>) entry).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %flat   | the counter of %inner may leave its row
          %row    | %m may be 0
          %k      | %k is not affine in the loops' counters
          %square | the subscripts multiply values that are not constant
          %low    | a subscript may wrap around
          %j      |
          """)
  void anAssumedDependenceSaysWhy(String subscript, String unproved) {
    Map<?, ?> dependence = listOf("dependences", "%j, %n", subscript, "label %inner").get(0);
    assertThat(dependence.get("unproved")).isEqualTo(unproved);
    assertThat(dependence.get("assumed")).isEqualTo(unproved == null ? null : true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %j, %n | label %inner                          | false
          %j, %k | label %inner                          | true
          %j, %n | i1 %stays, label %inner, label %latch | true
          """)
  void aParallelLoopSaysThatItMayEndEarly(String test, String latch, boolean endsEarly) {
    List<Map<?, ?>> loops = listOf("loops", test, "%j", latch);
    assertThat(loops.get(0).containsKey("earlyExit")).isFalse();
    assertThat(loops.get(1).get("parallel")).isEqualTo(true);
    assertThat(loops.get(1).containsKey("earlyExit")).isEqualTo(endsEarly);
  }
}
