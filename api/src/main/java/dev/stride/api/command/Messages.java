package dev.stride.api.command;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Diagnostic;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes diagnostics as compilers do: {@code name:line:column: error: message}, and for an error
 * the line and a caret.
 */
final class Messages {
  private final String name;
  private final byte[] text;

  Messages(String name, byte[] text) {
    this.name = name;
    this.text = text;
  }

  String of(List<Diagnostic> diagnostics) {
    Excerpts excerpts =
        new Excerpts(
            text, diagnostics.stream().filter(Messages::showsLine).map(Messages::placeOf).toList());
    return diagnostics.stream()
        .map(each -> heading(each) + (showsLine(each) ? excerpts.of(placeOf(each)) : ""))
        .collect(Collectors.joining());
  }

  /** The place in the source program follows the severity, where opt has it too. */
  private String heading(Diagnostic diagnostic) {
    Excerpts.Place at = placeOf(diagnostic);
    String place = diagnostic.line() == null ? "" : ":" + at.line() + ":" + at.column();
    Diagnostic.Source source = diagnostic.source();
    String origin =
        source == null
            ? ""
            : Stream.of(source.file(), source.line(), source.column())
                .takeWhile(Objects::nonNull)
                .map(String::valueOf)
                .collect(Collectors.joining(":", "", ": "));
    return Terminal.line(
        "%s%s: %s: %s%s [%s]"
            .formatted(
                name,
                place,
                diagnostic.severity(),
                origin,
                diagnostic.message(),
                diagnostic.code()));
  }

  private static boolean showsLine(Diagnostic diagnostic) {
    return diagnostic.line() != null
        && diagnostic.severity().equals("error")
        && !diagnostic.code().equals("not-text");
  }

  private static Excerpts.Place placeOf(Diagnostic diagnostic) {
    return new Excerpts.Place(
        Objects.requireNonNullElse(diagnostic.line(), 1),
        Objects.requireNonNullElse(diagnostic.column(), 1));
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
