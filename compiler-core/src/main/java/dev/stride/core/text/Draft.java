package dev.stride.core.text;

import dev.stride.core.support.IntList;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Printed text with placeholders, for references whose spelling depends on the whole module. */
public final class Draft {
  private final TextBuffer text;
  private final IntList offsets = new IntList();
  private final List<Object> values = new ArrayList<>();
  private int cutLength;
  private int cutPlaceholders;

  /** A range of a draft's text, and the range of its placeholders. */
  public record Piece(Draft draft, int from, int to, int firstPlaceholder, int endPlaceholder) {
    /** Copies the text to {@code out}, and calls {@code fill} at each placeholder. */
    public void copyTo(TextBuffer out, Consumer<Object> fill) {
      int done = from;
      for (int index = firstPlaceholder; index < endPlaceholder; index++) {
        int offset = draft.offsets.get(index);
        out.append(draft.text, done, offset - done);
        done = offset;
        fill.accept(draft.values.get(index));
      }
      out.append(draft.text, done, to - done);
    }
  }

  public Draft(TextBuffer text) {
    this.text = text;
  }

  public TextBuffer text() {
    return text;
  }

  /** Leaves a place for a value at the end of the text. */
  public void addPlaceholder(Object value) {
    offsets.add(text.length());
    values.add(value);
  }

  /** Returns what has been printed since the last call. */
  public Piece cut() {
    Piece piece = new Piece(this, cutLength, text.length(), cutPlaceholders, offsets.size());
    cutLength = text.length();
    cutPlaceholders = offsets.size();
    return piece;
  }
}
