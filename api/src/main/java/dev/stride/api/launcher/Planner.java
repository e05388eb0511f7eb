package dev.stride.api.launcher;

import java.util.ArrayList;
import java.util.List;

/** Reads a compiler's command line once. Whatever it is unsure of is passed on. */
final class Planner {
  /** What the last run prints there counts, and that run lists no dependencies. */
  private static final String STANDARD_OUTPUT = "(-|/dev/stdout)";

  private final List<String> command;
  private final List<Integer> sources = new ArrayList<>();
  private final List<Integer> languages = new ArrayList<>();
  private String language = "none";
  private String level = "-O0";
  private boolean writesDependencies;

  Planner(List<String> command) {
    this.command = command;
  }

  Plan plan() {
    // The flags of Microsoft's driver mean other things.
    if (command.isEmpty() || command.get(0).matches("(?is)(.*[-/\\\\])?cl(-\\d+)?(\\.exe)?")) {
      return Plan.PASS_ON;
    }
    for (int at = 1; at < command.size(); at++) {
      String argument = command.get(at);
      boolean isUnderstood =
          DriverFlags.WITH_VALUE.contains(argument)
              ? ++at < command.size() && readValue(argument, at)
              : readAlone(argument, at);
      if (!isUnderstood) {
        return Plan.PASS_ON;
      }
    }
    // New loops are larger, so the levels for size and for debugging get none.
    return sources.isEmpty() || !level.matches("-O([1-9]?|fast)")
        ? Plan.PASS_ON
        : new Plan(
            sources, languages, level.matches("-O[3-9]"), includesHeader(), writesDependencies);
  }

  /** For {@code -include}, the driver takes a precompiled header if it finds one. */
  private boolean includesHeader() {
    return command.stream().anyMatch(argument -> argument.matches("(?s)--?include.*"));
  }

  private boolean readValue(String flag, int at) {
    String value = command.get(at);
    if (flag.equals("-x")) {
      readLanguage(value, at);
    } else if (flag.equals("-MF")) {
      return !value.matches(STANDARD_OUTPUT);
    }
    return !DriverFlags.FORWARDING.contains(flag)
        || !value.startsWith("-")
        || DriverFlags.HARMLESS_FORWARDED.contains(value);
  }

  private boolean readAlone(String argument, int at) {
    if (DriverFlags.forbids(argument) || argument.equals("-") || argument.equals("--")) {
      return false;
    } else if (!argument.startsWith("-")) {
      return readInput(argument, at);
    } else if (argument.matches("(-MF|-Wp,-MM?D,)" + STANDARD_OUTPUT)) {
      return false;
    } else if (argument.matches("-MM?D|-Wp,-MM?D,[^,]+")) {
      writesDependencies = true;
    } else if (argument.startsWith("-Wp,")) {
      return !argument.contains(",-M");
    } else if (argument.startsWith("-x")) {
      readLanguage(argument.substring(2), at);
    } else if (argument.startsWith("-O")) {
      level = argument;
    }
    return true;
  }

  private void readLanguage(String name, int at) {
    language = name;
    languages.add(at);
  }

  /** A source is read more than once, so it cannot be a stream. */
  private boolean readInput(String file, int at) {
    String suffix = file.contains(".") ? file.substring(file.lastIndexOf('.') + 1) : "";
    boolean isBySuffix = language.equals("none");
    if (isBySuffix
        ? DriverFlags.SOURCE_SUFFIXES.contains(suffix)
        : DriverFlags.LANGUAGES.contains(language)) {
      sources.add(at);
      return !file.matches("(?s)/dev/(stdin|fd/.*)|/proc/.*");
    }
    return isBySuffix && !DriverFlags.OTHER_SUFFIXES.contains(suffix);
  }
}
