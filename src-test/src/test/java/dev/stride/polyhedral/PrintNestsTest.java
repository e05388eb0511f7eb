package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The listings of {@code print<polly-nests>}, which are compiled and run against their source. */
class PrintNestsTest {
  private static final String SIGNATURE = "(long n, double A[n][n], double B[n][n], double *x)";

  private static final String DRIVER =
      """
      typedef long i64;
      static long floord(long a, long b) { return a / b - (a % b < 0); }
      static long pick(long sign, long count, long *all) {
        long best = all[0];
        while (count--) if (sign * all[count] > sign * best) best = all[count];
        return best;
      }
      #define PICK(sign, ...) pick(sign, sizeof (long[]){__VA_ARGS__} / sizeof(long), (long[]){__VA_ARGS__})
      #define min(...) PICK(-1, __VA_ARGS__)
      #define max(...) PICK(1, __VA_ARGS__)
      void source(), before(), after();
      double memory[3][3][900];
      int main() {
        void (*versions[])() = {source, before, after};
        for (long n = 1; n < 30; n++) {
          for (int v = 0; v < 3; v++) {
            for (int at = 0; at < 2700; at++) memory[v][at / 900][at % 900] = at * 7 % 13;
            versions[v](n, memory[v][0], memory[v][1], memory[v][2]);
            if (__builtin_memcmp(memory[0], memory[v], sizeof memory[0])) return v;
          }
        }
        return 0;
      }
      """;

  private static final String STENCIL =
      """
      func.func @f(%A: memref<100x100xf64>) {
        affine.for %col = 1 to 99 {
          affine.for %row = 1 to 100 {
            %up = affine.load %A[%row - 1, %col - 1] : memref<100x100xf64>
            %square = arith.mulf %up, %up : f64
            %less = arith.cmpf olt, %square, %up : f64
            %least = arith.select %less, %square, %up : f64
            affine.store %least, %A[%row, %col] : memref<100x100xf64>
          }
        }
        return
      }
      """;

  private static Map<?, ?> nest(String ir, String passes) {
    Map<?, ?> data = Core.success(ir, passes, Option.STRUCTURED).analyses().get(0).data();
    assertThat(list(data, "nests")).hasSize(1);
    return (Map<?, ?>) list(data, "nests").get(0);
  }

  private static List<Object> list(Object data, String key) {
    return List.copyOf((List<?>) Objects.requireNonNull(((Map<?, ?>) data).get(key)));
  }

  private static String text(Map<?, ?> nest, String part) {
    return list(nest, part).stream()
        .map(line -> ((Map<?, ?>) line).get("text") + "\n")
        .collect(Collectors.joining());
  }

  /** Values get no names of their own, so the listing must take those of the debug information. */
  private static String lower(String program) {
    String flags =
        "-x c -std=c11 -w -g -O0 -Xclang -disable-O0-optnone -fdiscard-value-names -ffp-contract=off";
    return Llvm.run("clang", program, (flags + " -S -emit-llvm -o - -").split(" ")).clean();
  }

  private static String function(String name, String listing) {
    String scalars = listing.contains("s[") ? "double t, s[4096];" : "double t, s;";
    return "void "
        + name
        + SIGNATURE
        + "{"
        + scalars
        + listing.replace("for (", "for (long ")
        + "}\n";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (long r = 0; r < n; r++) for (long i = 1; i < n - 1; i++) for (long j = 1; j < n - 1; j++) A[i][j] = (A[i - 1][j] + A[i][j - 1] - (A[i + 1][j] - x[r])) / 4;",
        "for (long j = 0; j < n; j++) { double s = 0; for (long i = n - 1; i >= 0; i--) s += A[i][j] * B[i][j]; x[j] = s * s + j; }",
        "for (long j = 1; j < n; j += 3) for (long i = j; i < n; i += 2) { double t = A[i][j]; A[i][j] = B[i][j]; B[i][j] = t; }",
        "for (long j = n - 1; j > 2; j -= 2) for (long i = 0; i < j; i++) A[i][j] = -(B[i][j] + i) * x[i];",
        "for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) for (long k = 0; k < n; k++) A[i][j] += B[i][k] * B[k][j];"
      })
  void bothListingsComputeWhatTheSourceDoes(String loops) {
    Llvm.require();
    String source = "void source" + SIGNATURE + "{" + loops + "}\n";
    Map<?, ?> nest =
        nest(
            lower(source),
            "polly-canonicalize,print<polly-nests><process-unprofitable;tile-size=4>");
    String program =
        DRIVER
            + source
            + function("before", text(nest, "before"))
            + function("after", text(nest, "after"));

    assertThat(Llvm.run("lli", lower(program)).status()).as(program).isZero();
    assertThat(nest.get("source")).asString().endsWith(":1");
  }

  @Test
  void mlirKeepsItsNamesAndBounds() {
    Map<?, ?> nest = nest(STENCIL, "print<polly-nests><no-jam;no-tile>");

    assertThat(text(nest, "before"))
        .isEqualTo(
            """
            for (col = 1; col < 99; col++) {
              for (row = 1; row < 100; row++) {
                square = A[row - 1][col - 1] * A[row - 1][col - 1];
                A[row][col] = square < A[row - 1][col - 1] ? square : A[row - 1][col - 1];
              }
            }
            """);
    assertThat(text(nest, "after"))
        .startsWith("for (row = 1; row < 100; row++) {\n  for (col = 1;");
    assertThat(text(nest, "steps")).contains("permuted, with 'col' innermost");
    assertThat(nest.get("line")).isEqualTo(2);
  }

  @Test
  void theIterationSpaceHasTheDiagonalDependencesAndTheNewOrder() {
    Map<?, ?> nest = nest(STENCIL, "print<polly-nests><no-jam;no-tile;iteration-space>");
    Object plane = list(Objects.requireNonNull(nest.get("space")), "planes").get(0);
    List<Object> points = new ArrayList<>();
    List<Object> arrows = new ArrayList<>();
    List<Object> order = new ArrayList<>();
    for (int index = 0; index < 100; index++) {
      points.add(List.of(index / 10L, index % 10L));
      order.add(index % 10 * 10 + index / 10);
      if (index / 10 > 0 && index % 10 > 0) {
        arrows.add(List.of("RAW", index - 11, index));
      }
    }

    assertThat(list(plane, "points")).isEqualTo(points);
    assertThat(list(plane, "dependences")).isEqualTo(arrows);
    assertThat(list(plane, "order")).isEqualTo(order);
  }

  @Test
  void aNestWithNoModelHasOneReasonAtItsCause() {
    String ir =
        STENCIL.replace(
                "%square = arith.mulf %up, %up : f64", "%square = func.call @g() : () -> f64")
            + "func.func private @g() -> f64";
    Map<?, ?> nest = nest(ir, "print<polly-nests>");

    assertThat(list(nest, "reasons"))
        .singleElement()
        .asString()
        .contains("code=function-call", "line=5");
    assertThat(nest.get("before")).isNull();
  }
}
