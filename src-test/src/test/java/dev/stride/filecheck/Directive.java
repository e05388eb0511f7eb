package dev.stride.filecheck;

import dev.stride.core.support.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a test file that tells the runner something. */
public record Directive(Kind kind, String argument, int line) {
  public enum Kind {
    PASSES,
    OPTIONS,
    /** The input must be refused as invalid. */
    FAILS,
    /**
     * Running the case before and after must be inconclusive, for a reason that matches this
     * pattern.
     */
    INCONCLUSIVE,
    CHECK,
    CHECK_NEXT,
    CHECK_SAME,
    CHECK_NOT,
    CHECK_LABEL;

    String spelling() {
      return name().replace('_', '-');
    }

    boolean isCheck() {
      return compareTo(CHECK) >= 0;
    }
  }

  private static final List<String> SPELLINGS =
      Arrays.stream(Kind.values()).map(Kind::spelling).toList();
  private static final Pattern COMMENT =
      Pattern.compile("(?:;+|//)\\s*([A-Za-z][\\w-]*)(\\s*:)?(.*)");

  /** The directive on a line, if it has one. Anything that only looks like one is an error. */
  static Optional<Directive> parse(String text, int line) {
    Matcher comment = COMMENT.matcher(text);
    if (!comment.find()) {
      return Optional.empty();
    }
    String word = comment.group(1);
    if (SPELLINGS.contains(word) && ":".equals(comment.group(2))) {
      return Optional.of(
          checked(
              new Directive(
                  Kind.values()[SPELLINGS.indexOf(word)], comment.group(3).strip(), line)));
    }
    boolean isShouted = word.length() > 2 && word.equals(word.toUpperCase(Locale.ROOT));
    boolean isClose = !Spelling.suggestion(word, SPELLINGS).isEmpty();
    if (text.contains("CHECK")
        || (comment.group(2) != null ? isShouted || isClose : isShouted && isClose)) {
      throw new IllegalArgumentException("line " + line + ": not a directive: " + text.strip());
    }
    return Optional.empty();
  }

  private static Directive checked(Directive directive) {
    if (directive.kind.isCheck() && directive.argument.isEmpty()) {
      throw new IllegalArgumentException("line " + directive.line + ": the check is empty");
    }
    return directive;
  }
}
