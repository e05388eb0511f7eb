package dev.stride.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Measures speed, always as a ratio within one run. The arguments are the service's jar and a list
 * of parts.
 */
public final class Benchmarks {
  private interface Part {
    void measure(Path jar) throws Exception;
  }

  private interface ServicePart {
    void measure(ServiceProcess service) throws IOException, InterruptedException;
  }

  private static final Map<String, Part> PARTS =
      Map.ofEntries(
          Map.entry("opt", onService(Races::besideOpt)),
          Map.entry("mlir-opt", onService(Races::besideMlirOpt)),
          Map.entry("polly", onService(Races::besidePolly)),
          Map.entry("throughput", onService(Throughput::measure)),
          Map.entry("start", StartUp::measure),
          Map.entry(
              "kernels",
              jar -> {
                Kernels.compare();
                Kernels.compareWithBlas();
                Kernels.compareMlir();
              }),
          Map.entry("growth", jar -> Growth.measure()),
          Map.entry("memory", jar -> LiveHeap.measure()),
          Map.entry("deadlines", jar -> Deadlines.measure()),
          Map.entry("soak", Soak::run),
          Map.entry(
              "jmh",
              jar -> org.openjdk.jmh.Main.main(new String[] {StageBenchmark.class.getName()})));

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    List<String> parts = List.of(arguments[1].split(",", -1));
    if (!PARTS.keySet().containsAll(parts)) {
      throw new IllegalArgumentException(
          "the parts are " + new TreeSet<>(PARTS.keySet()) + ", not " + parts);
    }
    for (String part : parts) {
      PARTS.get(part).measure(Path.of(arguments[0]));
    }
  }

  private static Part onService(ServicePart part) {
    return jar -> {
      try (ServiceProcess service = new ServiceProcess(jar, ServiceProcess.optionsOf(jar))) {
        part.measure(service);
      }
    };
  }
}
