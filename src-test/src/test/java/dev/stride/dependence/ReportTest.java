package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a user of C sees. */
class ReportTest {
  private static final String SOURCE =
      """
      void shift(int n, int m, double A[n][m]) {
        for (int i = 0; i < n - 1; i++)
          for (int j = 0; j < m; j++)
            A[i + 1][j] = A[i][j];
      }
      """;

  private static CompileResult.Success analyse() {
    Llvm.require();
    String ir =
        Llvm.run(
                "clang",
                SOURCE,
                "-x",
                "c",
                "-",
                "-g",
                "-fno-discard-value-names",
                "-S",
                "-emit-llvm",
                "-o",
                "-")
            .clean();
    return Core.success(
        ir, "mem2reg,print<da>", Option.REMARKS, Option.STRUCTURED, Option.IGNORE_OPTNONE);
  }

  @Test
  void remarksHaveTheLinesOfTheSource() {
    assertThat(analyse().diagnostics())
        .filteredOn(remark -> "print<da>".equals(remark.pass()))
        .extracting(remark -> remark.source().line() + ": " + remark.message())
        .containsExactly(
            "2: the loop carries the dependence anti [-1 0] between the 'load' on %A in line 4 and the 'store' on %A in line 4",
            "3: the loop is parallel: it carries no dependence");
  }

  @Test
  void dataHasShapesDependencesAndLoops() {
    Map<String, Object> data = analyse().analyses().get(0).data();
    Map<?, ?> load = (Map<?, ?>) ((List<?>) data.get("accesses")).get(0);
    assertThat(load.get("sizes")).isEqualTo(List.of("zext(%m to i64)"));
    assertThat(load.get("subscripts"))
        .isEqualTo(List.of("{0,+,1}<%for.cond>", "{0,+,1}<%for.cond1>"));
    assertThat(data.get("dependences"))
        .isEqualTo(
            List.of(
                Map.of(
                    "source",
                    0,
                    "target",
                    1,
                    "kind",
                    "anti",
                    "vector",
                    List.of("-1", "0"),
                    "withinIteration",
                    false)));
    assertThat(data.get("loops"))
        .isEqualTo(
            List.of(
                Map.of(
                    "name",
                    "%for.cond",
                    "parallel",
                    false,
                    "carries",
                    List.of(0),
                    "carriedValues",
                    List.of()),
                Map.of(
                    "name",
                    "%for.cond1",
                    "parallel",
                    true,
                    "carries",
                    List.of(),
                    "carriedValues",
                    List.of())));
  }
}
