package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input as UTF-8 bytes. It maps offsets to lines, like {@code llvm::SourceMgr}. */
public final class SourceText {
  public static final int NO_POSITION = -1;

  private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int CHECKPOINT_SPACING = 512;
  private static final int EXCERPT_RADIUS = 120;

  private final byte[] bytes;
  private final int start;

  /** Positions at regular intervals, so that many lookups together cost about one scan. */
  private final List<Position> checkpoints = new ArrayList<>();

  /** A position whose line and column count from 1. A column is one Unicode code point. */
  public record Position(int offset, int line, int column) {}

  /** The text of a line before and after a position. */
  public record Excerpt(String before, String after) {}

  public SourceText(byte[] bytes) {
    this.bytes = bytes;
    this.start = Arrays.equals(Arrays.copyOf(bytes, BOM.length), BOM) ? BOM.length : 0;
    checkpoints.add(new Position(start, 1, 1));
  }

  public static SourceText of(String text) {
    return new SourceText(text.getBytes(UTF_8));
  }

  /** Returns the underlying array, which must not be modified. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the offset of the first character, after any byte order mark. */
  public int start() {
    return start;
  }

  /** Returns the line and column of an offset, or null for {@link #NO_POSITION}. */
  public synchronized @Nullable Position locate(int offset) {
    if (offset == NO_POSITION) {
      return null;
    }
    int index = Math.max(0, offset - start) / CHECKPOINT_SPACING;
    while (checkpoints.size() <= index) {
      Position last = checkpoints.get(checkpoints.size() - 1);
      checkpoints.add(advance(last, last.offset() + CHECKPOINT_SPACING));
    }
    return advance(checkpoints.get(index), offset);
  }

  private Position advance(Position from, int offset) {
    int line = from.line();
    int column = from.column();
    for (int at = from.offset(); at < offset; at++) {
      if (endsLine(at)) {
        line++;
        column = 1;
      } else if (!continuesCharacter(at)) {
        column++;
      }
    }
    return new Position(offset, line, column);
  }

  private boolean endsLine(int at) {
    return bytes[at] == '\n'
        || (bytes[at] == '\r' && (at + 1 == bytes.length || bytes[at + 1] != '\n'));
  }

  private boolean continuesCharacter(int at) {
    return (bytes[at] & 0xC0) == 0x80;
  }

  /** Returns the line around an offset, shortened if it is very long. */
  public Excerpt excerpt(int offset) {
    int from = offset;
    while (from > start
        && !isLineBreak(from - 1)
        && (offset - from < EXCERPT_RADIUS || endsInsideCharacter(from, offset - from))) {
      from--;
    }
    int to = offset;
    while (to < bytes.length
        && !isLineBreak(to)
        && (to - offset < EXCERPT_RADIUS || endsInsideCharacter(to, to - offset))) {
      to++;
    }
    return new Excerpt(
        new String(bytes, from, offset - from, UTF_8),
        new String(bytes, offset, to - offset, UTF_8));
  }

  private boolean endsInsideCharacter(int at, int distance) {
    return continuesCharacter(at) && distance < EXCERPT_RADIUS + 3;
  }

  private boolean isLineBreak(int at) {
    return bytes[at] == '\n' || bytes[at] == '\r';
  }
}
