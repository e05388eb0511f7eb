package dev.stride.filecheck;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text of a check: literal, but for {@code {{regex}}}, {@code [[NAME:regex]]}, {@code [[NAME]]}
 * and {@code [[@LINE+1]]}. Runs of spaces match each other.
 */
final class CheckPattern {
  private static final Pattern SPECIAL =
      Pattern.compile(
          "\\{\\{(?<regex>.+?)}}|\\[\\[@LINE(?<offset>[-+]\\d+)?]]|\\[\\[(?<name>[A-Z][A-Z0-9]*)(?::(?<definition>.+?)]](?!])|]])");

  private final Pattern pattern;
  private final List<String> defined = new ArrayList<>();
  private final Map<String, String> variables;

  CheckPattern(Directive check, Map<String, String> variables) {
    this.variables = variables;
    StringBuilder regex = new StringBuilder();
    Matcher special = SPECIAL.matcher(check.argument());
    int done = 0;
    while (special.find()) {
      regex
          .append(literal(check.argument().substring(done, special.start())))
          .append(translate(special, check.line()));
      done = special.end();
    }
    pattern = Pattern.compile(regex + literal(check.argument().substring(done)), Pattern.MULTILINE);
  }

  private static String literal(String text) {
    return Arrays.stream(text.split("[ \\t]+", -1))
        .map(Pattern::quote)
        .collect(Collectors.joining("[ \\t]+"));
  }

  private String translate(Matcher special, int line) {
    String name = special.group("name");
    if (special.group("regex") != null) {
      return "(?:" + special.group("regex") + ")";
    } else if (name == null) {
      return Integer.toString(
          line + Integer.parseInt(Objects.requireNonNullElse(special.group("offset"), "0")));
    } else if (special.group("definition") != null) {
      defined.add(name);
      return "(?<" + name + ">" + special.group("definition") + ")";
    } else if (defined.contains(name)) {
      return "\\k<" + name + ">";
    }
    return Pattern.quote(
        requireNonNull(
            variables.get(name), () -> "line " + line + ": " + name + " is not defined"));
  }

  /** The first match within a part of the text, or null. A match defines its variables. */
  Matcher find(String text, int from, int to) {
    Matcher matcher = pattern.matcher(text).region(from, to).useAnchoringBounds(false);
    if (!matcher.find()) {
      return null;
    }
    defined.forEach(name -> variables.put(name, matcher.group(name)));
    return matcher;
  }
}
