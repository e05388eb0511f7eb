package dev.stride.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A module that clang has built into a temporary file. */
public final class NativeProgram implements AutoCloseable {
  private final Path file;

  public NativeProgram(String ir, String flags) throws IOException {
    this.file = Files.createTempFile("stride", "");
    Llvm.run(
            "clang",
            ir,
            Stream.concat(
                    Stream.of(flags.split(" ", -1)),
                    Stream.of("-w", "-xir", "-", "-o", file.toString()))
                .toArray(String[]::new))
        .clean();
  }

  /** The sources of the loop kernels. */
  public static List<Path> kernels() throws IOException {
    try (Stream<Path> files = Files.list(Resources.path("kernels"))) {
      return files.filter(each -> each.toString().endsWith(".c")).sorted().toList();
    }
  }

  /** As the front end leaves it, and with each multiplication and addition rounded by itself. */
  public static String lowered(Path source) {
    return lowered(source, "-ffp-contract=off");
  }

  public static String lowered(Path source, String options) {
    Stream<String> flags =
        Stream.of((Llvm.RAW + " " + options + " -S -emit-llvm -o -").split(" ", -1));
    return Llvm.run(
            "clang", "", Stream.concat(flags, Stream.of(source.toString())).toArray(String[]::new))
        .clean();
  }

  /** It must succeed, and write little to standard error. */
  public Llvm.Run run(String... arguments) throws IOException, InterruptedException {
    return runOn(1, arguments);
  }

  /** Runs it with so many threads for OpenMP and OpenBLAS. */
  public Llvm.Run runOn(int threads, String... arguments) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(file.toString()), Stream.of(arguments)).toList());
    List.of("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
        .forEach(name -> builder.environment().put(name, Integer.toString(threads)));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(err).isZero();
    return new Llvm.Run(0, out, err);
  }

  @Override
  public void close() throws IOException {
    Files.delete(file);
  }
}
