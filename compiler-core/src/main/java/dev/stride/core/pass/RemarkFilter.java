package dev.stride.core.pass;

import dev.stride.core.support.Spelling;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Chooses passes by name, like opt's {@code -pass-remarks}. It takes only those regular expressions
 * that are sure to match quickly, since they come from a request.
 */
public final class RemarkFilter {
  private static final int MAX_LENGTH = 1024;
  private static final Pattern ALTERNATIVE =
      Pattern.compile("\\^?[\\w<>.-]*+(?:(?<=\\.)\\*[\\w<>.-]*+){0,2}\\$?");
  private static final Pattern GROUP = Pattern.compile("(\\^?)\\((.*)\\)(\\$?)");

  private RemarkFilter() {}

  /**
   * Returns the names of the passes in which one of the pattern's alternatives is found.
   *
   * @throws PipelineException if an alternative is malformed or matches no pass
   */
  public static Set<String> parse(String field, String pattern, Pipeline.Registry registry) {
    if (pattern.length() > MAX_LENGTH) {
      throw new PipelineException("'" + field + "' may have at most " + MAX_LENGTH + " characters");
    }
    Matcher group = GROUP.matcher(pattern);
    boolean isGroup = group.matches();
    Set<String> chosen = new TreeSet<>();
    for (String each : (isGroup ? group.group(2) : pattern).split("[|,]", -1)) {
      String alternative = isGroup ? group.group(1) + each.strip() + group.group(3) : each.strip();
      chosen.addAll(matching(field, alternative, registry.byName().keySet()));
    }
    return chosen;
  }

  private static List<String> matching(String field, String alternative, Set<String> names) {
    if (alternative.isEmpty() || !ALTERNATIVE.matcher(alternative).matches()) {
      throw new PipelineException(
          "'%s' takes parts of pass names between '|' or ',', each with '^', '$' and up to two '.*', not '%s'"
              .formatted(field, Spelling.abbreviate(alternative)));
    }
    List<String> found = names.stream().filter(Pattern.compile(alternative).asPredicate()).toList();
    if (found.isEmpty()) {
      PipelineException.requirePass(alternative, names);
    }
    return found;
  }
}
