package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** The service sets aside twice what the budget has been told, so the heap must stay below that. */
class LiveHeapTest {
  /** The rest is for what lies between two samples. */
  private static final double MOST = 1.75;

  private static final List<String> CASES =
      List.of(
          "arrays-length 1500 indvars",
          "arrays-length 1500 early-cse",
          "arrays-length 1500 compare-delinearization",
          "arrays-length 1500 print<scalar-evolution> STRUCTURED",
          "arrays-length 1500 print<da><no-pairs> STRUCTURED REMARKS",
          "variables-functions 1000 licm REMARKS SNAPSHOTS",
          "cases 3000 simplifycfg",
          "cases 3000 print<cfg> STRUCTURED",
          "blocks 3000 cse",
          "calls 300 dce VALIDATE",
          "unrolled 100 print<da> STRUCTURED",
          "long-names 200 print<delinearization> STRUCTURED",
          "long-names 200 print<polly-scops> STRUCTURED",
          "nests 100 polly-opt REMARKS",
          "nests 100 print<polly-dependences> STRUCTURED",
          "pointers-length 1500 print<cfg> STRUCTURED",
          "pointers-length 1500 llvm-to-affine-access REMARKS",
          "vectors-length 1500 indvars",
          "vectors-length 1500 vpto-soft-postupdate",
          "insertions 3000 canonicalize");

  @Test
  void theBudgetKnowsOfWhatIsAlive() throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                LiveHeap.class.getName()));
    command.addAll(CASES);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Double> ratios = process.inputReader().lines().map(Double::valueOf).toList();
    assertThat(process.waitFor()).isZero();
    assertThat(ratios)
        .hasSameSizeAs(CASES)
        .as("the probe sees the heap")
        .anyMatch(ratio -> ratio > 0.5);
    SoftAssertions.assertSoftly(
        softly -> {
          for (int index = 0; index < ratios.size(); index++) {
            softly.assertThat(ratios.get(index)).as(CASES.get(index)).isLessThan(MOST);
          }
        });
  }
}
