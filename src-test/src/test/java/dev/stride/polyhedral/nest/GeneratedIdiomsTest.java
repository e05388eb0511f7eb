package dev.stride.polyhedral.nest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.polyhedral.nest.RandomIdiom.Form;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs generated nests with checks, loaded sizes and row pointers before and after the polyhedral
 * passes. {@code -Dkernels=N} builds so many, from {@code -DfirstSeed}.
 */
class GeneratedIdiomsTest {
  private static final int BATCH = Form.values().length;
  private static final int KERNELS = Integer.getInteger("kernels", 4 * BATCH);
  private static final int FIRST = Integer.getInteger("firstSeed", 0);
  private static final String RECIPE = "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops";
  private static final Pattern REPORT =
      Pattern.compile("'kernel(\\d+)'.* check ran (\\d+), passed (\\d+)");

  private final Set<Form> passed = EnumSet.noneOf(Form.class);
  private final Set<Form> failed = EnumSet.noneOf(Form.class);

  @Test
  void everyFormLeavesTheSameOnBothSidesOfItsCheck(@TempDir Path folder) throws Exception {
    Llvm.require();
    String driver = folder.resolve("driver.o").toString();
    String source = Resources.path("nests/idiom-driver.c").toString();
    Llvm.run("clang", "", "-O1", "-c", source, "-o", driver).clean();
    for (int batch = 0; batch < KERNELS / BATCH; batch++) {
      compare(batch, driver);
    }
    assertThat(passed).as("forms whose new code ran").containsExactly(Form.values());
    assertThat(failed).as("forms whose check failed").containsExactly(Form.values());
  }

  /** Among these kernels is one in which the guards of two early loads would need each other. */
  @Test
  void guardsOfLoadsUseNoLaterLoad() throws Exception {
    Llvm.require();
    String passes =
        "polly-canonicalize,polly-opt<process-unprofitable;min-iterations=0;tile-size=4>";
    assertThat(Core.ir(lowered(2000, RECIPE), passes)).contains("polly.preload");
  }

  private void compare(int batch, String driver) throws Exception {
    String before = lowered(FIRST + batch * BATCH, batch % 4 == 3 ? Llvm.RAW : RECIPE);
    String pass =
        List.of(
                "polly-opt<process-unprofitable;min-iterations=0;tile-size=4;",
                "polly-codegen<",
                "polly-opt<min-iterations=0;")
            .get(batch % 3);
    String after = Core.ir(before, "polly-canonicalize," + pass + "report-checks>");
    Llvm.opt(after, "-passes=verify", "-disable-output").clean();
    Llvm.Run actual = run(after, batch % 4 == 2 ? "-O2" : "-O0", driver);
    assertThat(actual.out().lines().toList())
        .isEqualTo(run(before, "-O0", driver).out().lines().toList());
    for (Matcher report = REPORT.matcher(actual.err()); report.find(); ) {
      Set<Form> forms = new RandomIdiom(Integer.parseInt(report.group(1))).forms;
      passed.addAll(report.group(3).equals("0") ? Set.of() : forms);
      failed.addAll(report.group(3).equals(report.group(2)) ? Set.of() : forms);
    }
  }

  private static String lowered(int first, String flags) throws Exception {
    StringBuilder text = new StringBuilder(Files.readString(Resources.path("nests/idioms.h")));
    StringBuilder table = new StringBuilder("const struct kernel kernels[] = {");
    for (int seed = first; seed < first + BATCH; seed++) {
      text.append(new RandomIdiom(seed).definition());
      table.append("entry").append(seed).append(", ");
    }
    String all = "-w -std=gnu23 -ffp-contract=off -S -emit-llvm -xc - -o - " + flags;
    return Llvm.run("clang", text.append(table) + "{0}};\n", all.split(" ", -1)).clean();
  }

  private static Llvm.Run run(String ir, String level, String driver) throws Exception {
    try (NativeProgram program = new NativeProgram(ir, level + " " + driver + " -lm")) {
      return program.run();
    }
  }
}
