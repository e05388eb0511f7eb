package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Diagnostic;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes diagnostics as compilers do: {@code name:line:column: error: message}, and for an error
 * the line and a caret.
 */
final class Messages {
  private static final int REACH = 120;

  private final String name;
  private final byte[] text;
  private @Nullable List<String> lines;

  Messages(String name, byte[] text) {
    this.name = name;
    this.text = text;
  }

  String of(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(this::of).collect(Collectors.joining());
  }

  private String of(Diagnostic diagnostic) {
    Integer line = diagnostic.line();
    int column = Objects.requireNonNullElse(diagnostic.column(), 1);
    String place = line == null ? "" : ":" + line + ":" + column;
    String heading =
        Terminal.line(
            name
                + place
                + ": "
                + diagnostic.severity()
                + ": "
                + diagnostic.message()
                + " ["
                + diagnostic.code()
                + "]");
    boolean showsLine =
        diagnostic.severity().equals("error") && !diagnostic.code().equals("not-text");
    return (line != null && showsLine) ? heading + excerpt(line, column) : heading;
  }

  private String excerpt(int line, int column) {
    if (lines == null) {
      lines = new String(text, UTF_8).replaceFirst("^\uFEFF", "").lines().toList();
    }
    int skipped = Math.max(0, column - 1 - REACH);
    int[] shown =
        (line > lines.size() ? "" : lines.get(line - 1))
            .codePoints()
            .skip(skipped)
            .limit(2 * REACH)
            .toArray();
    StringBuilder caret = new StringBuilder();
    Arrays.stream(shown)
        .limit(column - 1L - skipped)
        .forEach(character -> caret.append(character == '\t' ? '\t' : ' '));
    return Terminal.line(new String(shown, 0, shown.length)) + caret + "^\n";
  }

  /** The functions that do not agree, each with its reason and the input that shows it. */
  static String of(@Nullable ComparisonResult comparison) {
    StringBuilder text = new StringBuilder();
    for (ComparisonResult.FunctionResult function :
        comparison == null ? List.<ComparisonResult.FunctionResult>of() : comparison.functions()) {
      if (!function.verdict().equals("agreed")) {
        text.append(
            Terminal.line(
                "  " + function.verdict() + ": '" + function.name() + "': " + function.reason()));
      }
      if (function.input() != null) {
        text.append(
            Terminal.line(
                "    input: " + JsonMapper.shared().writeValueAsString(function.input())));
      }
    }
    return text.toString();
  }
}
