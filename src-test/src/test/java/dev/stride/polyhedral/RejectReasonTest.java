package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault rejects its region, at the line that is marked, and leaves the function as it was. */
class RejectReasonTest {
  /** The fault goes into the body. It may end that block and begin others. */
  private static final String LOOP =
      """
      declare void @opaque()
      define void @f(i32 %n, i1 %c, ptr %a, ptr %b, ptr addrspace(1) %far) {
      entry:
        %made = inttoptr i32 %n to ptr
        br label %head
      head:
        %i = phi i32 [ 0, %entry ], [ %next, %latch ]
        %at = getelementptr inbounds i32, ptr %a, i32 %i
        %data = load i32, ptr %at
        %positive = icmp sgt i32 %data, 0
        store i32 0, ptr %at
        FAULT
        br label %latch
      latch:
        %next = add nsw i32 %i, 1
        %more = icmp slt i32 %next, %n
        br i1 %more, label %head, label %done
      done:
        ret void
      }
      """;

  private static final String INNER =
      "x:/%j = phi i32 [ 0, %head ], [ %k, %x ]/%k = add nsw i32 %j, 1/%go = icmp slt i32 %k, 9/br i1 %go, label %x, label %y/y:";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          function-call           | call void @opaque() ;!
          alloca                  | %p = alloca i32 ;!
          unknown-instruction     | fence seq_cst ;!
          unknown-instruction     | %v = atomicrmw add ptr %at, i32 1 monotonic ;!
          non-simple-access       | store volatile i32 0, ptr %at ;!
          non-simple-access       | call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 4, i1 true) ;!
          unsupported-type        | %v = load <vscale x 4 x i32>, ptr %at ;!
          undef-base-pointer      | store i32 0, ptr undef ;!
          int-to-pointer          | store i32 0, ptr %made ;!
          variant-base-pointer    | %p = load ptr, ptr %b/%q = getelementptr ptr, ptr %p, i32 %i/%r = load ptr, ptr %q/%s = load ptr, ptr %r/store i32 0, ptr %s ;!
          variant-base-pointer    | %p = select i1 %positive, ptr %a, ptr %b/store i32 0, ptr %p ;!
          variant-load            | %m = load i32, ptr %b/store i32 %i, ptr %b ;!/%p = getelementptr i32, ptr %a, i32 %m/store i32 0, ptr %p
          non-affine-access       | %p = getelementptr i32, ptr %b, i32 %data/store i32 0, ptr %p ;!
          non-affine-access       | %q = mul nsw i32 %i, %i/%p = getelementptr i32, ptr %a, i32 %q/store i32 0, ptr %p ;!
          alias                   | store i32 0, ptr addrspace(1) %far ;!
          undef-condition         | br i1 undef, label %x, label %latch ;!/x:
          undef-operand           | %u = icmp eq i32 %i, undef/br i1 %u, label %x, label %latch ;!/x:
          loop-bound              | br i1 %positive, label %x, label %done ;!/x:
          non-affine-branch       | br i1 %positive, label %x, label %latch ;!/INNER
          invalid-condition       | %f = load i1, ptr %at/br i1 %f, label %x, label %latch ;!/INNER
          loop-has-multiple-exits | br i1 %positive, label %y, label %x ;!/y:/br label %done/x:
          irreducible-region      | br i1 %c, label %x, label %y/x:/br label %y/y:/br i1 %c, label %x, label %z/z:
          invalid-terminator      | br i1 %positive, label %x, label %y ;!/y:/call void @opaque()/unreachable/x:
          invalid-terminator      | indirectbr ptr %b, [label %x] ;!/x:
          infeasible-check        | %e = icmp eq i32 %i, 0/br i1 %e, label %y, label %x ;!/y:/call void @opaque()/br label %x/x:
          too-complex             | %r = urem i32 %i, 99991/%e = icmp eq i32 %r, 99990/br i1 %e, label %done, label %x/x:
          """)
  void aFaultInALoop(String code, String fault) {
    assertRejected(code, LOOP.replace("FAULT", fault.replace("INNER", INNER).replace('/', '\n')));
  }

  @Test
  void faultsAtItsEnds() {
    String loop = LOOP.replace("FAULT", "");
    assertRejected("unreachable-in-exit", loop.replace("ret void", "unreachable ;!"));
    assertRejected(
        "indirect-predecessor",
        loop.replace("br label %head", "indirectbr ptr %b, [label %head] ;!"));
    assertRejected(
        "entry",
        loop.replace("br label %head", "br i1 %c, label %head, label %done ;!")
            .replace("store", "store volatile"));
    assertRejected(
        "loop-bound",
        loop.replace(
            "br i1 %more, label %head, label %done",
            "switch i32 %i, label %head [i32 9, label %done] ;!"));
    assertRejected(
        "loop-has-no-exit",
        loop.replace("br label %head", "br label %if\nif:\nbr i1 %c, label %head, label %end")
            .replace("[ 0, %entry ]", "[ 0, %if ]")
            .replace("store", "store volatile")
            .replace("ret void", "call void @opaque()\nbr label %end\nend:\nret void"));
    assertRejected("already-optimized", loop.replace("%far) {", "%far) \"polly-optimized\" { ;!"));
  }

  @Test
  void aRegionWithOneOfTwoLatches() {
    String again =
        "%e = icmp eq i32 %i, 3\nbr i1 %e, label %x, label %y\nx:\nbr label %head ;!\ny:\nfence seq_cst";
    assertRejected(
        "loop-only-some-latches",
        LOOP.replace("FAULT", again).replace("[ 0, %entry ]", "[ 0, %entry ], [ 4, %x ]"));
  }

  @Test
  void aCallSaysWhatToPostInstead() {
    assertThat(
            Core.success(
                    LOOP.replace("FAULT", "call void @opaque()"),
                    "print<polly-detect>",
                    Option.REMARKS)
                .diagnostics())
        .singleElement()
        .satisfies(
            remark ->
                assertThat(remark.message()).contains("'@opaque'", "clang -O2 -fno-vectorize"));
  }

  private static void assertRejected(String code, String ir) {
    CompileResult.Success result = Core.success(ir, "polly-codegen", Option.REMARKS);
    List<Integer> lines =
        result.diagnostics().stream()
            .filter(each -> each.code().equals(code))
            .map(each -> each.position().line())
            .toList();
    assertThat(lines).as("%s", result.diagnostics()).isNotEmpty();
    if (ir.contains(";!")) {
      assertThat(lines).contains((int) ir.substring(0, ir.indexOf(";!")).lines().count());
    }
    assertThat(result.ir()).hasToString(Core.ir(ir, ""));
  }
}
