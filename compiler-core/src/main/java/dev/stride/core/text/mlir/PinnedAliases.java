package dev.stride.core.text.mlir;

import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The aliases that the text of opaque types and attributes mentions. That text is printed as it is,
 * so they keep their names, and no other alias may take one.
 *
 * @param names with their sigils, including those that the file does not define
 * @param definitions in the order of the file
 */
record PinnedAliases(Set<String> names, Map<String, Object> definitions) {
  static final PinnedAliases NONE = new PinnedAliases(Set.of(), Map.of());

  private static final Pattern STRING_OR_ALIAS =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[#!](?:\\d++|[\\w$.-]++)");

  /** Returns those that a text mentions, and those that their definitions mention in turn. */
  PinnedAliases usedBy(String text, Function<Object, String> printer, Budget budget) {
    Set<String> used = new HashSet<>();
    for (Deque<String> texts = new ArrayDeque<>(List.of(text)); !texts.isEmpty(); ) {
      for (Matcher next = STRING_OR_ALIAS.matcher(texts.pop()); next.find(); budget.tick(16)) {
        String name = next.group();
        if (names.contains(name) && used.add(name) && definitions.containsKey(name)) {
          texts.push(printer.apply(definitions.get(name)));
        }
      }
    }
    Map<String, Object> kept = new LinkedHashMap<>(definitions);
    kept.keySet().retainAll(used);
    return new PinnedAliases(used, kept);
  }
}
