package dev.stride.core.dialect.llvm.global;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the entries of a {@code dlti.dl_spec} into the rules of LLVM's data layout. */
final class LayoutEntries {
  static final String ATTRIBUTE = "dlti.dl_spec";

  /** Both {@code key = value} and the older {@code #dlti.dl_entry<key, value>}. */
  private static final String BETWEEN = "\\s*+[=,]\\s*+";

  private static final Pattern SIZES =
      Pattern.compile(
          "(?:\\b([if]\\d++)|!llvm\\.ptr(?:<(\\d++)>)?)"
              + BETWEEN
              + "dense<\\[?([\\d,\\s]++)]?>\\s*+:\\s*+vector<(\\d)x");

  private static final Pattern BIG_ENDIAN = Pattern.compile("endianness\"" + BETWEEN + "\"big");
  private static final Pattern INDEX = Pattern.compile("\\bindex" + BETWEEN + "(\\d++)");
  private static final Pattern ALIAS = Pattern.compile("[#!]\\w++(?!\\.)");

  private LayoutEntries() {}

  /** Null if an alias hides an entry. */
  static @Nullable String rulesOf(String entries) {
    if (ALIAS.matcher(entries).find()) {
      return null;
    }
    StringBuilder rules = new StringBuilder(BIG_ENDIAN.matcher(entries).find() ? "E" : "e");
    for (Matcher entry = SIZES.matcher(entries); entry.find(); ) {
      String key =
          entry.group(1) != null ? entry.group(1) : "p" + Objects.toString(entry.group(2), "");
      List<String> numbers = List.of(entry.group(3).strip().split("\\s*,\\s*", -1));
      List<String> all =
          numbers.size() == 1
              ? Collections.nCopies(Integer.parseInt(entry.group(4)), numbers.get(0))
              : numbers;
      rules.append('-').append(key).append(':').append(String.join(":", all));
    }
    return rules.toString();
  }

  static boolean resizesIndex(String entries) {
    return INDEX.matcher(entries).results().anyMatch(entry -> !entry.group(1).equals("64"));
  }
}
