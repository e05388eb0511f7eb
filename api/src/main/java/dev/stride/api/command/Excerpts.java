package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** Shows places in a file, each as its line and a caret. It reads the file once for them all. */
final class Excerpts {
  /** A place whose line and column count from 1. A column is one Unicode character. */
  record Place(int line, int column) {}

  private static final int REACH = 120;
  private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

  private final byte[] text;
  private final int start;
  private final Map<Place, Integer> offsets = new HashMap<>();

  Excerpts(byte[] text, Collection<Place> places) {
    this.text = text;
    this.start = Arrays.equals(Arrays.copyOf(text, BOM.length), BOM) ? BOM.length : 0;
    Comparator<Place> order = Comparator.comparingInt(Place::line).thenComparingInt(Place::column);
    int at = start;
    int line = 1;
    int column = 1;
    for (Place place : places.stream().sorted(order).toList()) {
      for (; at < text.length && line < place.line; at++) {
        boolean startsPair = text[at] == '\r' && at + 1 < text.length && text[at + 1] == '\n';
        line += isBreak(at) && !startsPair ? 1 : 0;
        column = 1;
      }
      for (; column < place.column && !isBreak(at); column++) {
        at = next(at);
      }
      if (line == place.line) {
        offsets.put(place, at);
      }
    }
  }

  String of(Place place) {
    Integer at = offsets.get(place);
    if (at == null) {
      return "\n^\n";
    }
    int from = at;
    while (from > start
        && !isBreak(from - 1)
        && (at - from < REACH || (continues(from) && at - from < REACH + 3))) {
      from--;
    }
    int to = at;
    while (!isBreak(to) && to - from < 2 * REACH) {
      to = next(to);
    }
    String indent = new String(text, from, at - from, UTF_8).replaceAll("[^\t]", " ");
    return Terminal.line(new String(text, from, to - from, UTF_8)) + indent + "^\n";
  }

  private int next(int at) {
    int next = at + 1;
    while (next - at < 4 && continues(next)) {
      next++;
    }
    return next;
  }

  private boolean continues(int at) {
    return at < text.length && (text[at] & 0xC0) == 0x80;
  }

  private boolean isBreak(int at) {
    return at >= text.length || text[at] == '\n' || text[at] == '\r';
  }
}
