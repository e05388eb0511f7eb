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

/** An immutable table of ASCII keywords that a lexer can search without creating a string. */
public final class WordTable<T> {
  private final Map<String, T> entries;
  private final byte[] @Nullable [] words;
  private final long[] heads;
  private final @Nullable Object[] values;

  public WordTable(Map<String, T> entries) {
    this.entries = new TreeMap<>(entries);
    int capacity = Integer.highestOneBit(entries.size() + 1) * 8;
    words = new byte[capacity][];
    heads = new long[capacity];
    values = new Object[capacity];
    this.entries.forEach(this::insert);
  }

  public static <T> WordTable<T> of(Collection<T> values, Function<T, String> spelling) {
    return new WordTable<>(values.stream().collect(Collectors.toMap(spelling, value -> value)));
  }

  private void insert(String spelling, T value) {
    byte[] word = spelling.getBytes(US_ASCII);
    long head = Bytes.head(word, 0, word.length);
    int slot = firstSlot(head, word.length);
    while (values[slot] != null) {
      slot = (slot + 1) & (words.length - 1);
    }
    words[slot] = word;
    heads[slot] = head;
    values[slot] = value;
  }

  private int firstSlot(long head, int length) {
    return (int) Bytes.mix(head + length) & (words.length - 1);
  }

  /** Returns the entry for a non-empty slice, or null if the slice is not a keyword. */
  @SuppressWarnings("unchecked") // Only insert() stores, and it takes a T.
  public @Nullable T find(byte[] text, int from, int to) {
    int length = to - from;
    long head = Bytes.head(text, from, length);
    for (int slot = firstSlot(head, length); ; slot = (slot + 1) & (words.length - 1)) {
      byte[] word = words[slot];
      if (word == null) {
        return null;
      }
      if (heads[slot] == head
          && word.length == length
          && Bytes.equalAfterHead(word, 0, text, from, length)) {
        return (T) values[slot];
      }
    }
  }

  /** Returns the entry for a keyword that is known to be in the table. */
  public T get(String spelling) {
    return requireNonNull(entries.get(spelling));
  }

  /** Returns all keywords in sorted order. */
  public Set<String> spellings() {
    return Collections.unmodifiableSet(entries.keySet());
  }
}
