package dev.stride.filecheck;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Holds a text against checks, with the meaning that FileCheck gives them. */
final class Checker {
  private final String text;
  private final Map<String, String> variables = new HashMap<>();
  private final List<Directive> forbidden = new ArrayList<>();
  private int at;

  private Checker(String text) {
    this.text = text;
  }

  /** Throws an {@link AssertionError} for the first check that fails. */
  static void check(List<Directive> checks, String text) {
    Checker checker = new Checker(text);
    for (int index = 0; index < checks.size(); index++) {
      Directive check = checks.get(index);
      if (check.kind() == Directive.Kind.CHECK_NOT) {
        checker.forbidden.add(check);
      } else {
        checker.match(
            check, checker.startOfNextLabel(check, checks.subList(index + 1, checks.size())));
      }
    }
    checker.requireAbsent(text.length());
  }

  /** A check may not look past the next label. */
  private int startOfNextLabel(Directive check, List<Directive> later) {
    return later.stream()
        .filter(
            each ->
                each.kind() == Directive.Kind.CHECK_LABEL
                    && check.kind() != Directive.Kind.CHECK_LABEL)
        .findFirst()
        .map(label -> find(label, text.length()).start())
        .orElse(text.length());
  }

  private Matcher find(Directive check, int limit) {
    Matcher match = new CheckPattern(check, variables).find(text, at, limit);
    if (match == null) {
      throw failure(check, "is not found");
    }
    return match;
  }

  private void match(Directive check, int limit) {
    Matcher match = find(check, limit);
    long lineEnds =
        text.substring(at, match.start()).chars().filter(character -> character == '\n').count();
    if ((check.kind() == Directive.Kind.CHECK_NEXT && lineEnds != 1)
        || (check.kind() == Directive.Kind.CHECK_SAME && lineEnds != 0)) {
      throw failure(check, "is found " + lineEnds + " lines on");
    }
    requireAbsent(match.start());
    at = match.end();
  }

  private void requireAbsent(int limit) {
    for (Directive check : forbidden) {
      if (new CheckPattern(check, variables).find(text, at, limit) != null) {
        throw failure(check, "is found");
      }
    }
    forbidden.clear();
  }

  private AssertionError failure(Directive check, String problem) {
    String rest = text.substring(at).lines().limit(25).collect(Collectors.joining("\n"));
    return new AssertionError(
        "line %d: %s: '%s' %s in:\n%s"
            .formatted(check.line(), check.kind().spelling(), check.argument(), problem, rest));
  }
}
