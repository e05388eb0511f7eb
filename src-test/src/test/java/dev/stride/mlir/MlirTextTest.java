package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Language;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.Resources;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reading and printing, held against mlir-opt. The files under {@code mlir} show every kind of
 * syntax.
 */
class MlirTextTest {
  private static final String SPLIT = "--split-input-file";
  private static final String GENERIC = "--mlir-print-op-generic";

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static List<Path> files() {
    return Resources.files("mlir");
  }

  private static void comparePrinting(String ir) {
    String custom = Mlir.opt(ir, SPLIT).clean();
    String generic = Mlir.opt(ir, SPLIT, GENERIC).clean();
    assertThat(Core.ir(ir, "", Option.SPLIT_INPUT_FILE)).isEqualTo(custom);
    assertThat(Core.ir(ir, "", Option.SPLIT_INPUT_FILE, Option.GENERIC)).isEqualTo(generic);
    assertThat(Core.ir(generic, "", Option.SPLIT_INPUT_FILE))
        .isEqualTo(Mlir.opt(generic, SPLIT).clean());
  }

  @ParameterizedTest
  @MethodSource("files")
  void bothFormsPrintAsMlirOptPrintsThem(Path file) {
    comparePrinting(Resources.read(file));
  }

  @ParameterizedTest
  @CsvSource({
    "control.c, -O0",
    "control.c, -O3 -g -march=sapphirerapids",
    "objects.cpp, -O2 -g",
    "objects.cpp, -O0 -g"
  })
  void soDoesWhatMlirTranslateMakesOfPrograms(String program, String flags) {
    String ir = Mlir.imported(program, "--target=x86_64-linux-gnu " + flags);
    comparePrinting(ir);
    assertThat(Core.ir(ir, "cse")).isEqualTo(Mlir.opt(ir, "--cse").clean());
    String located = Core.ir(ir, "", Option.DEBUG_INFO);
    assertThat(Mlir.opt(located, "--mlir-print-debuginfo").clean())
        .isEqualTo(Mlir.opt(ir, "--mlir-print-debuginfo").clean());
    assertThat(
            Llvm.run(
                    "mlir-translate",
                    Core.ir(ir, "canonicalize,cse,dce", Option.DEBUG_INFO),
                    "--mlir-to-llvmir")
                .clean())
        .contains("define ");
  }

  /** mlir-opt says of an operation with only the generic form that it has no custom one. */
  @Test
  void everyUpstreamOperationExistsInMlirAndHasCustomSyntaxIfItHasThere() {
    List<Dialect> downstream = List.of(EnzymeDialect.DIALECT, PtoDialect.DIALECT);
    List<DeclaredOp> ops =
        Dialects.ALL.stream()
            .filter(dialect -> !downstream.contains(dialect))
            .flatMap(dialect -> dialect.ops().stream())
            .toList();
    String errors =
        Mlir.opt(
                ops.stream()
                    .map(op -> op.name() + " ?\n")
                    .collect(Collectors.joining("// -----\n")),
                SPLIT)
            .err();
    assertThat(errors).doesNotContain("is unknown");
    ops.forEach(
        op ->
            assertThat(errors.contains("'" + op.name() + "' has no custom"))
                .as(op.name())
                .isNotEqualTo(op.hasCustomSyntax()));
  }

  @Test
  void affineExpressionsAreSimplifiedAlike() {
    Random random = new Random(1);
    String ir =
        lines(3000, () -> "affine_map<(d0, d1)[s0, s1] -> (" + expression(random, 4) + ")>");
    assertThat(Core.ir(ir, "")).isEqualTo(Mlir.opt(ir).clean());
  }

  private static String expression(Random random, int depth) {
    if (depth == 0 || random.nextInt(7) == 0) {
      return List.of("d0", "d1", "s0", "s1", "0", "3", "8").get(random.nextInt(7));
    }
    String left = expression(random, depth - 1);
    return random.nextBoolean()
        ? "(" + left + (random.nextBoolean() ? " + " : " - ") + expression(random, depth - 1) + ")"
        : "(%s %s %s)"
            .formatted(
                left,
                List.of("*", "mod", "floordiv", "ceildiv").get(random.nextInt(4)),
                List.of("2", "4", "8", "-1", "s0").get(random.nextInt(5)));
  }

  @Test
  void floatsAreRoundedAndPrintedAlike() {
    Random random = new Random(1);
    for (FloatType type : EnumSet.complementOf(EnumSet.of(FloatType.PPC_FP128))) {
      Supplier<String> decimal =
          () ->
              String.format(
                  Locale.ROOT,
                  "%." + (1 + random.nextInt(17)) + "e",
                  Math.pow(10, random.nextGaussian() * 4));
      Supplier<String> bits = () -> "0x" + new BigInteger(type.width(), random).toString(16);
      String ir =
          lines(
              200,
              () ->
                  (random.nextBoolean() || type.width() > Long.SIZE ? decimal : bits).get()
                      + " : "
                      + type.mlirName());
      assertThat(Core.ir(ir, "")).isEqualTo(Mlir.opt(ir).clean());
    }
  }

  private static String lines(int count, Supplier<String> attribute) {
    return Stream.generate(() -> "\"my.op\"() <" + attribute.get() + "> : () -> ()\n")
        .limit(count)
        .collect(Collectors.joining());
  }

  /** One run of mlir-opt judges all: it prints nothing for a chunk that it refuses. */
  @ParameterizedTest
  @MethodSource("files")
  void slipsGetTheVerdictThatMlirOptGives(Path file) {
    Random random = new Random(1);
    String text = Resources.read(file);
    List<String> chunks =
        Stream.of(
                Core.ir(text, "", Option.SPLIT_INPUT_FILE),
                Core.ir(text, "", Option.SPLIT_INPUT_FILE, Option.GENERIC))
            .flatMap(ir -> Arrays.stream(ir.split("// -----\n")))
            .toList();
    List<String> damaged =
        Stream.generate(() -> Damage.anywhere(chunks.get(random.nextInt(chunks.size())), random))
            .limit(300)
            .toList();
    List<String> disagreements = new ArrayList<>();
    for (int from = 0; from < damaged.size(); from += 50) {
      List<String> batch = damaged.subList(from, from + 50);
      Iterator<Boolean> verdicts = verdicts(batch).iterator();
      batch.stream().filter(ir -> accepts(ir) != verdicts.next()).forEach(disagreements::add);
    }
    // We do not look into the attributes that stand for LLVM's metadata.
    assertThat(disagreements)
        .hasSizeLessThanOrEqualTo(damaged.size() / (file.endsWith("llvm.mlir") ? 10 : 50));
  }

  private static List<Boolean> verdicts(List<String> batch) {
    String[] outputs =
        Mlir.opt(String.join("\n// -----\n", batch), SPLIT).out().split("// -----\n", -1);
    return outputs.length == batch.size()
        ? Stream.of(outputs).map(output -> !output.isBlank()).toList()
        : batch.stream().map(ir -> Mlir.opt(ir).status() == 0).toList();
  }

  private static boolean accepts(String ir) {
    if (!(Core.compileAs(Language.MLIR, ir, "canonicalize,cse,convert-linalg-to-affine-loops")
        instanceof CompileResult.Failure failure)) {
      return true;
    }
    assertThat(failure.cause())
        .as("%s in %s", failure.message(), ir)
        .isEqualTo(CompileResult.Cause.INVALID_INPUT);
    assertThat(failure.diagnostics().get(0).position()).isNotNull();
    return false;
  }
}
