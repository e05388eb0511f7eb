package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts the entries of a {@code dlti.dl_spec} into an LLVM data layout string. */
final class LayoutEntries {
  static final String ATTRIBUTE = "dlti.dl_spec";

  /** Separates key and value in both {@code key = value} and {@code #dlti.dl_entry<key, value>}. */
  private static final String SEPARATOR = "\\s*+[=,]\\s*+";

  private static final Pattern SIZES =
      Pattern.compile(
          "(?:\\b([if]\\d++)|!llvm\\.ptr(?:<(\\d++)>)?)"
              + SEPARATOR
              + "dense<\\[?([\\d,\\s]++)]?>\\s*+:\\s*+vector<(\\d)x");

  private static final Pattern BIG_ENDIAN = Pattern.compile("endianness\"" + SEPARATOR + "\"big");

  /** Matches an entry whose key may be {@code index}, or an alias that may expand to one. */
  private static final Pattern INDEX =
      Pattern.compile(
          "(\\bindex|![\\w$-]++)"
              + SEPARATOR
              + "(0x\\p{XDigit}++|\\d++|#[\\w$-]++)|#[\\w$-]++(?!\\.)");

  private static final Pattern ALIAS = Pattern.compile("[#!]\\w++(?!\\.)");

  private LayoutEntries() {}

  /** Returns the data layout string, or null if the entries use an alias. */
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

  /** Returns the width that the entries give {@code index}, or null if they give it none. */
  static @Nullable BigInteger indexWidth(
      String entries, Function<String, @Nullable Object> aliases, Budget budget) {
    Deque<String> texts = new ArrayDeque<>(List.of(entries));
    Set<String> visited = new HashSet<>();
    while (!texts.isEmpty()) {
      budget.tick(texts.element().length());
      for (Matcher entry = INDEX.matcher(texts.pop()); entry.find(); ) {
        String key = entry.group(1);
        if (key != null && (key.equals("index") || aliases.apply(key) == IndexType.INDEX)) {
          return numberOf(entry.group(2), aliases);
        } else if (visited.add(entry.group())
            && aliases.apply(entry.group()) instanceof OpaqueAttribute aliased) {
          texts.push(aliased.text());
        }
      }
    }
    return null;
  }

  /** Parses a width. Returns the invalid width 0 if it is not an integer or is very long. */
  private static BigInteger numberOf(String text, Function<String, @Nullable Object> aliases) {
    if (text.startsWith("#") || text.length() > Long.SIZE) {
      return aliases.apply(text) instanceof IntegerAttribute number
          ? number.signedValue()
          : BigInteger.ZERO;
    }
    return text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
  }
}
