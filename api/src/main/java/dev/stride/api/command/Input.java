package dev.stride.api.command;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param path null for standard input
 * @param relative where its result goes in an output folder
 */
record Input(@Nullable Path path, Path relative) {
  static final String STANDARD = "<stdin>";

  /** The endings of the files that a folder stands for. */
  static final List<String> EXTENSIONS = List.of(".ll", ".mlir", ".pto");

  static Input of(String argument) {
    return argument.equals("-")
        ? new Input(null, Path.of("stdin"))
        : new Input(
            Path.of(argument),
            Objects.requireNonNullElse(Path.of(argument).getFileName(), Path.of("")));
  }

  /** A folder stands for the files of IR anywhere under it, in the order of their names. */
  static List<Input> under(String argument) throws IOException {
    Path root = Path.of(argument);
    if (argument.equals("-") || !Files.isDirectory(root)) {
      return List.of(of(argument));
    }
    try (Stream<Path> files = Files.walk(root, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(
              file ->
                  EXTENSIONS.stream().anyMatch(file.toString()::endsWith)
                      && !Files.isDirectory(file))
          .sorted()
          .map(file -> new Input(file, root.relativize(file)))
          .toList();
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause();
    }
  }

  String name() {
    return path == null ? STANDARD : path.toString();
  }

  /** As reports give it: from the working directory, where a CI system looks for it. */
  String reportedName() {
    Path here = Path.of("").toAbsolutePath();
    Path whole = path == null ? null : path.toAbsolutePath().normalize();
    return whole == null
        ? name()
        : (whole.startsWith(here) ? here.relativize(whole) : whole).toString();
  }

  byte[] read(Terminal terminal) throws IOException {
    return path == null ? terminal.in().readAllBytes() : Files.readAllBytes(path);
  }
}
