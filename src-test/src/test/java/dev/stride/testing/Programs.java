package dev.stride.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that tests run beside the product. */
public final class Programs {
  private Programs() {}

  /**
   * Skips the calling test with a notice if it is not on the path, except in CI, where that fails.
   */
  public static Path require(String name) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      skip(name + " is not on the PATH");
    }
    return found.orElseThrow();
  }

  static void skip(String notice) {
    assertThat(System.getenv("CI")).as(notice).isNullOrEmpty();
    System.err.println("Skipping tests: " + notice);
    Assumptions.abort(notice);
  }
}
