package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fixed table of ASCII keywords that a lexer can search without making a string. */
public final class WordTable<T> {
  private final Map<String, T> entries;
  private final byte[] @Nullable [] words;
  private final @Nullable Object[] values;

  public WordTable(Map<String, T> entries) {
    this.entries = new TreeMap<>(entries);
    int capacity = Integer.highestOneBit(entries.size() + 1) * 8;
    words = new byte[capacity][];
    values = new Object[capacity];
    this.entries.forEach(this::insert);
  }

  public static <T> WordTable<T> of(Collection<T> values, Function<T, String> spelling) {
    return new WordTable<>(values.stream().collect(Collectors.toMap(spelling, value -> value)));
  }

  private void insert(String spelling, T value) {
    byte[] word = spelling.getBytes(US_ASCII);
    int slot = firstSlot(word, 0, word.length);
    while (values[slot] != null) {
      slot = (slot + 1) & (words.length - 1);
    }
    words[slot] = word;
    values[slot] = value;
  }

  /** Three characters and the length tell keywords apart well enough, with no loop. */
  private int firstSlot(byte[] text, int from, int to) {
    int sample = text[from] << 24 | text[(from + to) >>> 1] << 16 | text[to - 1] << 8 | (to - from);
    return ((sample * 0x9E3779B1) >>> 16) & (words.length - 1);
  }

  /** Looks up a non-empty run of bytes. */
  @SuppressWarnings("unchecked") // Only insert() stores, and it takes a T.
  public @Nullable T find(byte[] text, int from, int to) {
    for (int slot = firstSlot(text, from, to); ; slot = (slot + 1) & (words.length - 1)) {
      byte[] word = words[slot];
      if (word == null) {
        return null;
      }
      if (word.length == to - from && Bytes.equal(word, 0, text, from, word.length)) {
        return (T) values[slot];
      }
    }
  }

  /** The entry for a keyword that is known to be in the table. */
  public T get(String spelling) {
    return requireNonNull(entries.get(spelling));
  }

  /** All keywords, sorted. */
  public Set<String> spellings() {
    return Collections.unmodifiableSet(entries.keySet());
  }
}
