package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.NativeProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Times the loop kernels as {@code clang -O3} builds them: by itself, with Polly, and after {@code
 * polly-opt}.
 */
final class Kernels {
  static final String PASSES = "polly-canonicalize,polly-opt";
  private static final int ROUNDS = 7;

  private Kernels() {}

  /** Every fourth, in SSA form, as Polly needs it. */
  static List<String> samples() throws IOException {
    List<Path> sources = NativeProgram.kernels();
    return IntStream.range(0, sources.size() / 4)
        .mapToObj(
            index -> Core.ir(NativeProgram.lowered(sources.get(4 * index)), "mem2reg,simplifycfg"))
        .toList();
  }

  static void compare() throws IOException, InterruptedException {
    List<Path> sources = NativeProgram.kernels();
    double overClang = 0;
    double overPolly = 0;
    for (Path source : sources) {
      double[] seconds = time(NativeProgram.lowered(source));
      System.out.printf(
          "| `%s` | %.0f | %.0f | %.0f | %.2f | %.2f |%n",
          source.getFileName(),
          1000 * seconds[0],
          1000 * seconds[1],
          1000 * seconds[2],
          seconds[0] / seconds[2],
          seconds[1] / seconds[2]);
      overClang += Math.log(seconds[0] / seconds[2]) / sources.size();
      overPolly += Math.log(seconds[1] / seconds[2]) / sources.size();
    }
    System.out.printf(
        "| geometric mean | | | | %.2f | %.2f |%n", Math.exp(overClang), Math.exp(overPolly));
  }

  /** The best of each, taken in turns. */
  private static double[] time(String ir) throws IOException, InterruptedException {
    try (NativeProgram plain = new NativeProgram(ir, "-O3");
        NativeProgram polly = new NativeProgram(ir, "-O3 -mllvm -polly");
        NativeProgram ours = new NativeProgram(Core.ir(ir, PASSES), "-O3")) {
      assertThat(ours.run().out()).isEqualTo(plain.run().out());
      List<NativeProgram> programs = List.of(plain, polly, ours);
      double[] best = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
      for (int turn = 0; turn < ROUNDS * best.length; turn++) {
        int index = turn % best.length;
        best[index] =
            Math.min(
                best[index],
                Double.parseDouble(programs.get(index).run().err().replace("seconds=", "")));
      }
      return best;
    }
  }
}
