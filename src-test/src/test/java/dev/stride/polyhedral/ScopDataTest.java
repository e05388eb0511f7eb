package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import org.junit.jupiter.api.Test;

/** The structured results of the printing passes. */
class ScopDataTest {
  private static final String IR =
      """
      define void @f(i32 %n, ptr %"a b") {
      entry:
        br label %head
      head:
        %i = phi i32 [ 0, %entry ], [ %next, %latch ]
        %at = getelementptr inbounds i32, ptr %"a b", i32 %i
        %old = load i32, ptr %at
        %zero = icmp eq i32 %old, 0
        br i1 %zero, label %then, label %latch
      then:
        %after = getelementptr inbounds i32, ptr %at, i32 1
        store i32 1, ptr %after
        br label %latch
      latch:
        %next = add nsw i32 %i, 1
        %more = icmp ne i32 %next, %n
        br i1 %more, label %head, label %done
      done:
        ret void
      }
      """;

  private static String data(String ir, String pass) {
    return Core.success(ir, "print<" + pass + ">", Option.STRUCTURED).analyses().toString();
  }

  @Test
  void regionsComeWithTheirDepth() {
    assertThat(data(IR, "regions"))
        .contains(
            "regions=[{entry=%entry, depth=0}, {entry=%head, exit=%done, depth=1}, {entry=%head, exit=%latch, depth=2}]");
  }

  @Test
  void detectionGivesBlocksSubregionsAndReasons() {
    assertThat(data(IR, "polly-detect"))
        .contains(
            "{entry=%head, exit=%done, blocks=[%head, %then, %latch], subregions=[{entry=%head, exit=%latch, blocks=[%head, %then]}]}");
    assertThat(data(IR.replace("store", "store volatile"), "polly-detect"))
        .contains(
            "{entry=%head, exit=%done, reason=non-simple-access, message=this 'store' is volatile or atomic}",
            "scops=[]");
  }

  @Test
  void theModelItsDependencesAndItsLoops() {
    assertThat(data(IR, "polly-scops"))
        .contains(
            "parameters=[n]",
            "{condition=n >= 1, kind=bounded loops}",
            "{array=MemRef_a_b, kind=MayWrite, scalar=false, subscripts=[i0 + 1]}");
    assertThat(data(IR, "polly-dependences"))
        .contains(
            "exact=true",
            "kind=RAW, source=Stmt_head__TO__latch, target=Stmt_head__TO__latch, array=MemRef_a_b")
        .doesNotContain("kind=WA");
    assertThat(data(IR, "polly-ast"))
        .contains(
            "check=n >= 1",
            "body=[{counters=[c0], statement=Stmt_head__TO__latch}], first=0, for=c0, last=n - 1");
  }
}
