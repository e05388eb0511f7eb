package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import dev.stride.testing.Footprint;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What clang and llvm-stress make, held against opt. */
class FrontEndOutputTest {
  private static final String LINUX = "--target=x86_64-linux-gnu ";
  private static final String PRINTERS =
      "print<domtree>,print<postdomtree>,print<loops>,print<regions>";
  private static final Pattern MNEMONIC = Pattern.compile("(?m)^  (?:\\S+ = )?([a-z_]+)");

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  static Stream<Arguments> builds() {
    Stream<Arguments> usual =
        Stream.of("control.c", "linking.c", "objects.cpp")
            .flatMap(
                program ->
                    Stream.of("-O0", "-O0 -g", Llvm.RAW + " -g", "-O3 -g")
                        .map(flags -> Arguments.of(program, LINUX + flags)));
    Stream<Arguments> unusual =
        Stream.of(
            Arguments.of("control.c", LINUX + "-O2 -ffast-math -march=sapphirerapids"),
            Arguments.of("control.c", LINUX + "-O1 -ffp-model=strict -fsanitize=undefined -g3"),
            Arguments.of("control.c", "--target=powerpc64le-linux-gnu -O1"),
            Arguments.of("control.c", "--target=aarch64-linux-gnu -march=armv9-a -O3"),
            Arguments.of(
                "objects.cpp",
                LINUX
                    + Llvm.RAW
                    + " -fexperimental-relative-c++-abi-vtables -fextend-variable-liveness"),
            Arguments.of("objects.cpp", "--target=x86_64-pc-windows-msvc -g " + Llvm.RAW),
            Arguments.of("objects.cpp", "--target=i686-pc-windows-msvc -O1"),
            Arguments.of("objects.cpp", "--target=wasm32 -fwasm-exceptions " + Llvm.RAW),
            Arguments.of("objects.cpp", "--target=arm64e-apple-macosx -fptrauth-calls -O1"),
            Arguments.of("objects.cpp", "--target=avr -O0"));
    return Stream.concat(usual, unusual);
  }

  @ParameterizedTest
  @MethodSource("builds")
  void clangOutputIsTreatedAsOptTreatsIt(String program, String flags) {
    compareWithOpt(Llvm.lower(program, flags));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void soIsRandomIr(int seed) {
    compareWithOpt(Llvm.run("llvm-stress", "", "-seed=" + seed, "-size=400").clean());
  }

  private static void compareWithOpt(String posted) {
    assertThat(Llvm.normalize(Core.ir(posted, ""))).isEqualTo(Llvm.normalize(posted));

    String ir = Llvm.opt(posted.replace(" optnone", ""), "-S").clean();
    assertThat(Core.ir(ir, "")).isEqualTo(Llvm.opt(ir, "-S").clean());
    assertThat(Core.success(ir, PRINTERS).output())
        .hasToString(Llvm.opt(ir, "-passes=" + PRINTERS, "-disable-output").err());
    for (String passes : List.of("mem2reg", "mem2reg,dce")) {
      assertThat(census(Llvm.opt(Core.ir(ir, passes), "-S").clean()))
          .as(passes)
          .isEqualTo(census(Llvm.opt(ir, "-S", "-passes=" + passes).clean()));
    }
    for (String passes :
        List.of(
            Core.CLEANUP,
            "simplifycfg,licm,early-cse",
            "polly-canonicalize,print<polly-dependences>,polly-codegen<process-unprofitable>",
            "mem2reg,print<scalar-evolution>,print<delinearization>,print<da>,indvars")) {
      assertThat(Llvm.opt(Core.ir(ir, passes), "-disable-output").clean()).isEmpty();
    }
  }

  private static Map<String, Long> census(String ir) {
    return MNEMONIC
        .matcher(ir)
        .results()
        .collect(Collectors.groupingBy(match -> match.group(1), Collectors.counting()));
  }

  @Test
  void thinLtoSummariesAreKept() {
    String ir = Llvm.lower("objects.cpp", LINUX + "-O1 -flto=thin");
    Function<String, List<String>> summaries =
        text ->
            text.lines()
                .filter(line -> line.startsWith("^"))
                .map(line -> line.replaceAll(" ; guid.*", ""))
                .toList();
    assertThat(summaries.apply(Core.ir(ir, ""))).isNotEmpty().isEqualTo(summaries.apply(ir));
  }

  @ParameterizedTest
  @ValueSource(strings = {"control.c", "objects.cpp"})
  void slipsGetTheVerdictThatOptGives(String program) {
    String ir = Llvm.lower(program, LINUX + "-O1 -fno-discard-value-names");
    Random random = new Random(1);
    for (int count = 0; count < 100; count++) {
      String damaged = Damage.toInstruction(ir, random);
      CompileResult result = Core.compile(damaged, "");
      Llvm.Run reference = Llvm.opt(damaged, "-disable-output");
      assertThat(result instanceof CompileResult.Success)
          .as("%s beside %s", result.diagnostics(), reference.err())
          .isEqualTo(reference.status() == 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", Llvm.RAW, "-O2", "-O2 -g"})
  void aModuleTakesAtMostTenTimesItsText(String flags) {
    for (String program : List.of("control.c", "objects.cpp")) {
      assertThat(Footprint.timesText(Llvm.lower(program, LINUX + flags)))
          .as(program)
          .isLessThanOrEqualTo(10);
    }
  }
}
