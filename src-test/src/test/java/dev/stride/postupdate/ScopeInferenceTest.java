package dev.stride.postupdate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs generated kernels without scopes before and after inference. {@code -Dseeds=N} tries more.
 */
class ScopeInferenceTest {
  private static final String PASS = "pto-infer-vpto-vecscope";
  private static final String VECTOR = "!pto.vreg<64xf32>";
  private static final String MASK = "!pto.mask<b32>";

  /** Each has its result's type in front. A letter in braces is a visible value of that type. */
  private static final List<String> STATEMENTS =
      List.of(
          "M pto.pset_b32 \"PAT_VL8\" : !M",
          "M pto.pnot {M}, {M} : !M, !M -> !M",
          "V pto.vdup {F}, {M} : !F, !M -> !V",
          "V pto.vadd {V}, {V}, {M} : !V, !V, !M -> !V",
          "V pto.vlds %p[{I}] : !P -> !V",
          "I arith.addi {I}, %one : index",
          "F arith.addf {F}, {F} : !F",
          "F memref.load %cell[] : memref<f32>",
          "- memref.store {F}, %cell[] : memref<f32>",
          "- pto.vsts {V}, %p[{I}], {M} : !V, !P, !M",
          "- pto.vsts {V}, %p[{I}], {M} : !V, !P, !M",
          "- pto.barrier <PIPE_ALL>");

  private static final Pattern USE = Pattern.compile("\\{(\\w)}");

  private final StringBuilder text = new StringBuilder();
  private int names;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 1));
  }

  /** Picks a value of a type, which the second character of its name gives. */
  private static String pick(String type, List<String> visible, Random random) {
    List<String> fitting = visible.stream().filter(name -> name.startsWith("%" + type)).toList();
    return fitting.get(fitting.size() - 1 - random.nextInt(Math.min(2, fitting.size())));
  }

  private void statements(List<String> visible, int depth, Random random) {
    for (int count = 0; count < 7; count++) {
      if (depth < 2 && random.nextInt(7) == 0) {
        loop(visible, depth, random);
        continue;
      }
      String statement =
          USE.matcher(STATEMENTS.get(random.nextInt(STATEMENTS.size())))
              .replaceAll(use -> pick(use.group(1), visible, random));
      if (!statement.startsWith("-")) {
        visible.add("%" + statement.charAt(0) + names++);
        text.append(visible.get(visible.size() - 1)).append(" =");
      }
      text.append(statement.substring(1)).append('\n');
    }
  }

  private void loop(List<String> visible, int depth, Random random) {
    int id = names++;
    text.append(
        "%%I%1$sr = scf.for %%I%1$si = %%I to %%two step %%one iter_args(%%I%1$sk = %2$s) -> index {\n"
            .formatted(id, pick("I", visible, random)));
    List<String> inside = new ArrayList<>(visible);
    inside.addAll(List.of("%I" + id + "i", "%I" + id + "k"));
    statements(inside, depth + 1, random);
    text.append("scf.yield ").append(pick("I", inside, random)).append(" : index }\n");
    visible.add("%I" + id + "r");
  }

  private String kernel(Random random) {
    text.setLength(0);
    List<String> visible = new ArrayList<>(List.of("%I", "%F", "%M", "%V"));
    statements(visible, 0, random);
    return """
        !F = f32
        !P = !pto.ptr<f32, ub>
        !V = %s
        !M = %s
        func.func @f(%%F: f32, %%cell: memref<f32>) -> (index, f32) {
        %%I = arith.constant 0 : index
        %%one = arith.constant 1 : index
        %%two = arith.constant 2 : index
        %%address = arith.constant 0 : i64
        %%p = pto.castptr %%address : i64 -> !P
        %%M = pto.pset_b32 "PAT_ALL" : !M
        %%V = pto.vbr %%F : f32 -> !V
        %sreturn %s, %s : index, f32 }
        """
        .formatted(VECTOR, MASK, text, pick("I", visible, random), pick("F", visible, random));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aKernelKeepsItsMeaningOrALoadIsRefused(int seed) {
    Random random = new Random(seed);
    int copied = 0;
    for (int count = 0; count < 80; count++) {
      String ir = kernel(random);
      CompileResult result = Core.compile(ir, PASS, Option.VALIDATE);
      if (result instanceof CompileResult.Success success) {
        assertThat(success.validation().functions())
            .as(ir)
            .singleElement()
            .satisfies(each -> assertThat(each.verdict()).isEqualTo(Verdict.AGREED));
        String scoped = success.ir().toString();
        assertThat(Core.ir(scoped, PASS)).as(ir).isEqualTo(scoped);
        copied +=
            success.metrics().passes().get(0).counters().getOrDefault("rematerialized", 0) > 0
                ? 1
                : 0;
      } else {
        assertThat(result.diagnostics().get(0).message())
            .as(ir)
            .startsWith("this 'pto.vlds' gets no 'pto.vecscope'");
      }
    }
    assertThat(copied).isGreaterThan(20);
  }
}
