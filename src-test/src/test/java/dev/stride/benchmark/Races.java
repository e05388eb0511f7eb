package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Footprint;
import dev.stride.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The time of one request beside that of one run of opt or mlir-opt. */
final class Races {
  static final Duration WARM_UP = Duration.ofSeconds(15);

  private static final int ROUNDS = 15;
  private static final String EVOLUTION = "print<scalar-evolution>";

  private interface Timed {
    double seconds() throws IOException, InterruptedException;
  }

  private record Medians(double first, double second) {}

  private Races() {}

  static void besideOpt(ServiceProcess service) throws IOException, InterruptedException {
    for (String kind : List.of("small", "large", "debug")) {
      besideOpt(service, kind);
    }
  }

  static void besideMlirOpt(ServiceProcess service) throws IOException, InterruptedException {
    besideMlirOpt(service, "small");
    besideMlirOpt(service, "large");
  }

  static void besidePolly(ServiceProcess service) throws IOException, InterruptedException {
    race(
        service,
        "kernel",
        Kernels.samples(),
        Kernels.PASSES,
        List.of("opt", "-passes=polly", "-S"));
  }

  private static void besideOpt(ServiceProcess service, String kind)
      throws IOException, InterruptedException {
    List<String> modules = Inputs.of(kind);
    modules.forEach(
        ir -> System.out.printf("%-6s in memory %.1fx its text%n", kind, Footprint.timesText(ir)));
    race(service, kind, modules, "mem2reg", List.of("opt", "-passes=mem2reg", "-S"));
    if (kind.equals("small")) {
      // A module with nothing in it shows what the web server and the client take.
      race(
          service,
          "empty",
          List.of("; nothing\n"),
          "verify",
          List.of("opt", "-passes=verify", "-S"));
      for (String printer : List.of("mem2reg," + EVOLUTION, "mem2reg,print<da>")) {
        race(
            service,
            "print",
            modules,
            printer,
            List.of("opt", "-passes=" + printer, "-disable-output"));
      }
    } else if (kind.equals("large")) {
      race(
          service,
          kind,
          modules,
          Core.CLEANUP,
          List.of("opt", "-passes=" + Core.CLEANUP.replace("licm", "loop-mssa(licm)"), "-S"));
    }
  }

  private static void besideMlirOpt(ServiceProcess service, String kind)
      throws IOException, InterruptedException {
    for (String pass : List.of("cse", "canonicalize")) {
      race(
          service,
          kind,
          Inputs.ofMlir(kind),
          pass,
          List.of("mlir-opt", "--allow-unregistered-dialect", "--" + pass));
    }
  }

  private static void race(
      ServiceProcess service, String kind, List<String> modules, String pass, List<String> peer)
      throws IOException, InterruptedException {
    service.warmUp(modules, pass, WARM_UP);
    Path file = Files.createTempFile("stride", ".txt");
    try {
      for (String ir : modules) {
        byte[] bytes = Files.readAllBytes(Files.writeString(file, ir));
        Medians times = alternate(() -> service.time(bytes, pass), () -> timePeer(peer, file));
        System.out.printf(
            "%-6s %-12s %6d kB: %7.2f ms, %s %6.1f ms, %5.1fx%n",
            kind,
            pass,
            bytes.length / 1000,
            1000 * times.first(),
            peer.get(0),
            1000 * times.second(),
            times.second() / times.first());
      }
    } finally {
      Files.delete(file);
    }
  }

  /** Its output is thrown away, which is its best case. */
  static double timePeer(List<String> peer, Path file) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(peer);
    command.set(0, Llvm.executable(peer.get(0)));
    command.add(file.toString());
    ProcessBuilder tool =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    long start = System.nanoTime();
    assertThat(tool.start().waitFor()).isZero();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Taking turns makes a noisy machine slow both alike. */
  private static Medians alternate(Timed first, Timed second)
      throws IOException, InterruptedException {
    double[][] times = new double[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      times[0][round] = first.seconds();
      times[1][round] = second.seconds();
    }
    Arrays.stream(times).forEach(Arrays::sort);
    return new Medians(times[0][ROUNDS / 2], times[1][ROUNDS / 2]);
  }
}
