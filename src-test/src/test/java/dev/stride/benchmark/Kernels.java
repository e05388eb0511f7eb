package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.MlirKernel;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Times the loop kernels as {@code clang -O3} builds them: by itself, with Polly, and after {@code
 * polly-opt}, on one thread and on two. It also times a matrix product beside OpenBLAS.
 */
final class Kernels {
  static final String PASSES = "polly-canonicalize,polly-opt";
  private static final String PARALLEL = PASSES + "<parallel>";
  private static final String NATIVE = "-march=native";
  private static final int ROUNDS = 5;

  /** A module, the flags to build it with, and the number of threads to run it on. */
  private record Variant(String ir, String flags, int threads) {}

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
    double[] means = new double[4];
    for (Path source : sources) {
      String ir = NativeProgram.lowered(source, NATIVE + " -ffp-contract=off");
      double[] seconds =
          time(
              List.of(
                  new Variant(ir, "", 1),
                  new Variant(ir, " -mllvm -polly", 1),
                  new Variant(Core.ir(ir, PASSES), "", 1),
                  new Variant(ir, " -mllvm -polly -mllvm -polly-parallel -lgomp", 2),
                  new Variant(Core.ir(ir, PARALLEL), " -lgomp", 2)),
              List.of(0, 2, 4));
      double[] ratios = {
        seconds[0] / seconds[2],
        seconds[1] / seconds[2],
        seconds[0] / seconds[4],
        seconds[3] / seconds[4]
      };
      System.out.printf(
          "| `%s` | %.0f | %s |%n",
          source.getFileName(), 1000 * seconds[0], cells(DoubleStream.of(ratios)));
      Arrays.setAll(means, index -> means[index] + Math.log(ratios[index]) / sources.size());
    }
    System.out.printf("| geometric mean | | %s |%n", cells(DoubleStream.of(means).map(Math::exp)));
  }

  /**
   * Times the kernels of MLIR untouched, after mlir-opt's tiling, with Polly, and after {@code
   * polly-opt}.
   */
  static void compareMlir() throws IOException, InterruptedException {
    List<MlirKernel> kernels = MlirKernel.all();
    double[] means = new double[3];
    for (MlirKernel kernel : kernels) {
      String driver = " " + kernel.driver();
      double[] seconds =
          time(
              List.of(
                  new Variant(kernel.lowered(""), driver, 1),
                  new Variant(
                      kernel.lowered(
                          "",
                          "--affine-loop-tile=tile-size=32",
                          "--affine-scalrep",
                          "--affine-loop-invariant-code-motion"),
                      driver,
                      1),
                  new Variant(kernel.lowered(""), driver + " -mllvm -polly", 1),
                  new Variant(kernel.lowered(MlirKernel.PASSES), driver, 1)),
              List.of(0, 3));
      System.out.printf(
          "| `%s` | %.0f | %s |%n",
          kernel,
          1000 * seconds[0],
          cells(DoubleStream.of(seconds).limit(3).map(peer -> peer / seconds[3])));
      Arrays.setAll(
          means, index -> means[index] + Math.log(seconds[index] / seconds[3]) / kernels.size());
    }
    System.out.printf("| geometric mean | | %s |%n", cells(DoubleStream.of(means).map(Math::exp)));
  }

  private static String cells(DoubleStream ratios) {
    return ratios.mapToObj("%.2f"::formatted).collect(Collectors.joining(" | "));
  }

  /** The library sums in another order, so its checksum differs. */
  static void compareWithBlas() throws IOException, InterruptedException {
    Path source = Resources.path("blas/product.c");
    String loops = NativeProgram.lowered(source, NATIVE);
    for (int threads = 1; threads <= 2; threads++) {
      double[] seconds =
          time(
              List.of(
                  new Variant(NativeProgram.lowered(source, "-DBLAS"), " -lopenblas", threads),
                  new Variant(
                      Core.ir(loops, threads == 1 ? PASSES : PARALLEL), " -lgomp", threads)),
              List.of(1));
      System.out.printf(
          "| %d | %.0f | %.0f | %.2f |%n",
          threads, 1000 * seconds[0], 1000 * seconds[1], seconds[0] / seconds[1]);
    }
  }

  /**
   * Returns the best time of each, taken in turns. Those with the given indices must print the
   * same.
   */
  private static double[] time(List<Variant> variants, List<Integer> equal)
      throws IOException, InterruptedException {
    List<NativeProgram> programs = new ArrayList<>();
    try {
      for (Variant each : variants) {
        programs.add(new NativeProgram(each.ir, "-O3 " + NATIVE + each.flags));
      }
      double[] best = new double[variants.size()];
      Arrays.fill(best, Double.MAX_VALUE);
      Set<String> checksums = new HashSet<>();
      for (int turn = 0; turn < ROUNDS * best.length; turn++) {
        int index = turn % best.length;
        Llvm.Run run = programs.get(index).runOn(variants.get(index).threads);
        best[index] = Math.min(best[index], Double.parseDouble(run.err().replace("seconds=", "")));
        if (equal.contains(index)) {
          checksums.add(run.out());
        }
      }
      assertThat(checksums).hasSize(1);
      return best;
    } finally {
      for (NativeProgram program : programs) {
        program.close();
      }
    }
  }
}
