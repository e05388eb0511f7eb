package dev.stride.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fuzzes a {@link FuzzingTarget} with Jazzer. The arguments are the target's name, the seconds, and
 * any further flags for Jazzer.
 */
public final class Fuzzing {
  /** libFuzzer takes no longer word. */
  private static final int LONGEST_WORD = 64;

  private static final String PRODUCT =
      "dev.stride.core.**:dev.stride.api.**:dev.stride.service.**";

  /** These rewrite classes of the JDK, and look for flaws that a compiler cannot have. */
  private static final String SLOW_SANITIZERS =
      Stream.of("RegexRoadblocks", "RegexInjection", "UnsafeSanitizer", "ServerSideRequestForgery")
          .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
          .collect(Collectors.joining(File.pathSeparator));

  private static FuzzingTarget target;

  private Fuzzing() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of("target", "fuzz", arguments[0]);
    prepare(FuzzingTarget.named(arguments[0]), folder);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xss16m",
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzing.class.getName(),
                "--target_args=" + arguments[0],
                "--instrumentation_includes=" + PRODUCT,
                "--custom_hook_includes=" + PRODUCT,
                "--disabled_hooks=" + SLOW_SANITIZERS,
                // Tracing comparisons calls native code for each byte that a lexer looks at, and
                // the dictionary already has the words that it would find.
                "--trace=cov",
                "--keep_going=0",
                "-dict=dictionary",
                "-max_len=" + FuzzingSeeds.LONGEST,
                // Few inputs are still valid after more changes.
                "-mutate_depth=2",
                // This schedule searches a list for each edge that a run has taken.
                "-entropic=0",
                "-max_total_time=" + arguments[1],
                "-timeout=30",
                "corpus"));
    command.addAll(List.of(arguments).subList(2, arguments.length));
    System.exit(
        new ProcessBuilder(command).directory(folder.toFile()).inheritIO().start().waitFor());
  }

  private static void prepare(FuzzingTarget chosen, Path folder) throws IOException {
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (String seed : chosen.seeds()) {
      Files.writeString(corpus.resolve("seed" + Integer.toHexString(seed.hashCode())), seed);
    }
    HexFormat escapes = HexFormat.of().withPrefix("\\x");
    Files.write(
        folder.resolve("dictionary"),
        chosen
            .dictionary()
            .distinct()
            .map(word -> word.getBytes(UTF_8))
            .filter(word -> word.length <= LONGEST_WORD)
            .map(word -> '"' + escapes.formatHex(word) + '"')
            .toList());
  }

  /** Jazzer calls this by its name. */
  public static void fuzzerInitialize(String[] arguments) {
    target = FuzzingTarget.named(arguments[0]);
  }

  /** Jazzer calls this by its name. */
  public static void fuzzerTestOneInput(byte[] input) {
    target.check(input);
  }
}
