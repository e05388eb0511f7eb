package dev.stride.core.pass;

import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Collects what printing passes write. We run each pass over all functions, while opt runs all
 * passes over each function, so the pieces are sorted into opt's order at the end.
 */
final class PrintedOutput {
  private record Piece(int stage, int function, int from, int to) {}

  private final Budget budget;
  private final TextBuffer text;
  private final List<Piece> pieces = new ArrayList<>();
  private int stage;
  private int taken;

  PrintedOutput(Budget budget) {
    this.budget = budget;
    this.text = new TextBuffer(budget, 0);
  }

  TextBuffer buffer() {
    return text;
  }

  /** Assigns all that was written since the last piece to the function with this index. */
  void endPiece(int function) {
    if (text.length() > taken) {
      pieces.add(new Piece(stage, function, taken, text.length()));
      taken = text.length();
    }
  }

  /** Keeps later pieces after all earlier ones, as a module pass does in opt. */
  void endStage() {
    stage++;
  }

  TextBuffer finish() {
    if (pieces.isEmpty()) {
      return text;
    }
    List<Piece> sorted = new ArrayList<>(pieces);
    sorted.sort(Comparator.comparingInt(Piece::stage).thenComparingInt(Piece::function));
    if (sorted.equals(pieces)) {
      return text;
    }
    TextBuffer reordered = new TextBuffer(budget, text.length());
    sorted.forEach(piece -> reordered.append(text, piece.from(), piece.to() - piece.from()));
    text.discard();
    return reordered;
  }
}
