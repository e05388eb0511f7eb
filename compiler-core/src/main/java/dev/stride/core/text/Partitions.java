package dev.stride.core.text;

import dev.stride.core.support.Bytes;
import dev.stride.core.support.IntList;
import java.util.function.IntPredicate;

/**
 * Cuts a module's text into parts that threads can read at the same time. The cuts are guesses from
 * how lines start, so a reader must check that each part ends exactly where the next begins.
 */
public final class Partitions {
  /** The memory that a module usually takes for each byte of its text. */
  public static final int BYTES_PER_BYTE = 6;

  /** There are far more parts than threads, so that none has to wait long for the last part. */
  private static final int PARTS = 64;

  private Partitions() {}

  /**
   * Returns the start of each part, and then {@code to}.
   *
   * @param startsEntity says if the line at an offset looks like the start of a function or the
   *     like
   */
  public static int[] of(byte[] text, int from, int to, IntPredicate startsEntity) {
    IntList cuts = new IntList();
    for (int at = from; at < to; ) {
      cuts.add(at);
      at += (to - from) / PARTS;
      do {
        at = Bytes.indexOfEither(text, at, '\n', '\n') + 1;
      } while (at < to && !startsEntity.test(at));
    }
    cuts.add(to);
    return cuts.toArray();
  }
}
