package dev.stride.api.launcher;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the launcher must know of a compiler's command line. Positions count from the compiler,
 * which is at 0.
 *
 * @param sources the positions of the files to optimise. Without any, the command is passed on
 * @param languages the positions of the values of {@code -x}, which must not apply to IR
 * @param lowersLevel whether the front end gets {@code -O2} in place of a higher level
 * @param mayUsePch whether a precompiled header may be in use, which would refuse another level
 * @param writesDependencies whether the extra runs must be kept from the user's dependency file
 */
public record Plan(
    List<Integer> sources,
    List<Integer> languages,
    boolean lowersLevel,
    boolean mayUsePch,
    boolean writesDependencies) {
  static final Plan PASS_ON = new Plan(List.of(), List.of(), false, false, false);

  public static Plan of(List<String> command) {
    return new Planner(command).plan();
  }

  /** Returns the shell pattern for the files that are sources without {@code -x}. */
  public static String sourcePattern() {
    return DriverFlags.SOURCE_SUFFIXES.stream()
        .map(suffix -> "*." + suffix)
        .collect(Collectors.joining(" | "));
  }

  /** Writes it for the shell command, as lines of a fixed word and a number. */
  public String toText() {
    return Stream.of(
            Stream.of("plan 1"),
            languages.stream().map(at -> "language " + at),
            sources.stream().map(at -> "source " + at),
            Stream.of("lower-level " + (lowersLevel ? 1 : 0)),
            Stream.of("pch " + (mayUsePch ? 1 : 0)),
            Stream.of("dependencies " + (writesDependencies ? 1 : 0)))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n", "", "\nend 0\n"));
  }
}
