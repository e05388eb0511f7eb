package dev.stride.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Csmith's programs and llvm-stress's modules through random pipelines. {@code -Dprograms=N} tries
 * more, from {@code -DfirstSeed}.
 */
class GeneratedProgramsTest {
  private static final int KILLED = 137;
  private static final List<String> FORMS =
      List.of(Llvm.RAW, Llvm.RAW, Llvm.RAW + " -g", "-O1", "-O2");

  @TempDir Path folder;

  static IntStream seeds() {
    int first = Integer.getInteger("firstSeed", 1);
    return IntStream.range(first, first + Integer.getInteger("programs", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void optVerifiesWhatBecomesOfRandomIr(int seed) {
    Llvm.require();
    Random random = new Random(seed * 7919L);
    String ir =
        Llvm.run("llvm-stress", "", "-seed=" + seed, "-size=" + (50 + random.nextInt(500))).clean();
    String passes = RandomPipelines.draw(Language.LLVM, random);
    assertThat(Llvm.opt(Core.ir(ir, passes, Option.VERIFY_EACH), "-disable-output").err())
        .as(passes)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aProgramPrintsWhatItPrintedBefore(int seed) throws Exception {
    Llvm.require();
    Random random = new Random(seed * 7919L);
    Llvm.Run source =
        run(60, Programs.require("csmith").toString(), "--max-funcs", "5", "--seed", "" + seed);
    String flags =
        "-w -I/usr/include/csmith -S -emit-llvm -xc - -o - "
            + FORMS.get(random.nextInt(FORMS.size()));
    String ir = Llvm.run("clang", source.out(), flags.split(" ", -1)).clean();
    String passes = RandomPipelines.draw(Language.LLVM, random);
    String after = Core.ir(ir, passes, Option.VERIFY_EACH);
    assertThat(Llvm.opt(after, "-disable-output").err()).as(passes).isEmpty();
    Llvm.Run expected = interpret(ir, 1);
    assumeTrue(expected.status() != KILLED, "only verified, since it runs for too long");
    assertThat(expected.out()).startsWith("checksum = ");
    Llvm.Run actual = interpret(after, 60);
    // What report-checks writes to standard error is merged into the output here.
    String printed =
        passes.contains("report-checks")
            ? actual.out().replaceAll("(?m)^stride: .*\\n", "")
            : actual.out();
    assertThat(new Llvm.Run(actual.status(), printed, actual.err())).as(passes).isEqualTo(expected);
  }

  private Llvm.Run interpret(String ir, int seconds) throws Exception {
    return run(
        seconds,
        Llvm.executable("lli"),
        "-O0",
        Files.writeString(folder.resolve("program.ll"), ir).toString());
  }

  /** In the temporary folder, since Csmith leaves a file behind. */
  private Llvm.Run run(int seconds, String... command) throws Exception {
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    process.waitFor(seconds, TimeUnit.SECONDS);
    return new Llvm.Run(process.destroyForcibly().waitFor(), Files.readString(output), "");
  }
}
