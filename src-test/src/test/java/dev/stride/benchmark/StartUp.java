package dev.stride.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.testing.Llvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** The time until a fresh service is ready, and its first requests beside warm ones. */
final class StartUp {
  private static final int REQUESTS = 100;

  private StartUp() {}

  static void measure(Path jar) throws IOException, InterruptedException {
    // The service warms itself up on other programs than this one.
    String ir = Llvm.lower("linking.c", Llvm.RAW);
    String options = ServiceProcess.optionsOf(jar);
    measure("jvm.options", ir, jar, options);
    measure("jvm.options, no warm-up", ir, jar, options, "-Dstride.lifecycle.warm-up=0");
    measure("no options", ir, jar);
  }

  private static void measure(String name, String ir, Path jar, String... options)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (ServiceProcess service = new ServiceProcess(jar, options)) {
      double ready = (System.nanoTime() - start) / 1e9;
      service.warmUp(List.of(), "", Duration.ZERO);
      double[] fresh = millis(service, ir);
      service.warmUp(List.of(ir), "mem2reg", Races.WARM_UP.multipliedBy(2));
      double[] warm = millis(service, ir);
      System.out.printf(
          "%-24s ready after %4.1f s; first request %6.1f ms; median of the first %d %5.2f ms, and warm %5.2f ms%n",
          name, ready, fresh[0], REQUESTS, median(fresh), median(warm));
    }
  }

  private static double[] millis(ServiceProcess service, String ir) throws IOException {
    byte[] bytes = ir.getBytes(UTF_8);
    double[] times = new double[REQUESTS];
    for (int index = 0; index < times.length; index++) {
      times[index] = 1000 * service.time(bytes, "mem2reg");
    }
    return times;
  }

  private static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
