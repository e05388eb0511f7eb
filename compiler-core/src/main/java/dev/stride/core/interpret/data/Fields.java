package dev.stride.core.interpret.data;

import dev.stride.core.support.Spelling;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object of a request, with a description of where it is for error messages. */
record Fields(Map<?, ?> map, String where) {
  /** Wraps the data, or throws unless it is an object with only the known fields. */
  static Fields of(@Nullable Object data, String where, String... known) {
    if (!(data instanceof Map<?, ?> map)) {
      throw new ArgumentException(where + " must be an object");
    }
    for (Object key : map.keySet()) {
      if (!Arrays.asList(known).contains(String.valueOf(key))) {
        throw new ArgumentException(
            where + " has an " + Spelling.unknown("field", String.valueOf(key), List.of(known)));
      }
    }
    return new Fields(map, where);
  }

  boolean has(String key) {
    return map.get(key) != null;
  }

  private ArgumentException wrong(String key, String expected) {
    return new ArgumentException("'%s' of %s must be %s".formatted(key, where, expected));
  }

  String text(String key) {
    if (!(map.get(key) instanceof String text)) {
      throw wrong(key, "a string");
    }
    return text;
  }

  /** Returns an array field, or an empty list if it is absent. */
  List<?> list(String key) {
    if (has(key) && !(map.get(key) instanceof List)) {
      throw wrong(key, "an array");
    }
    return map.get(key) instanceof List<?> list ? list : List.of();
  }

  /** Returns a non-negative integer field, or 0 if it is absent. */
  long count(String key) {
    return has(key) ? count(key, map.get(key)) : 0;
  }

  long count(String key, @Nullable Object data) {
    BigInteger number = NumberReader.integer(data);
    if (number == null || number.signum() < 0 || number.bitLength() > 40) {
      throw wrong(key, "a whole number from 0 up to 2^40");
    }
    return number.longValue();
  }
}
