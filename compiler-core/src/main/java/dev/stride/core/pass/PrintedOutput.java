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
  private record Piece(int stage, int function, TextBuffer text, int from, int to) {}

  private final Budget budget;
  private final TextBuffer text;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<TextBuffer> others = new ArrayList<>();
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
      pieces.add(new Piece(stage, function, text, taken, text.length()));
      taken = text.length();
    }
  }

  /** Adds the pieces that another thread has written for the current stage. */
  void addAll(PrintedOutput other) {
    other.pieces.forEach(
        piece -> pieces.add(new Piece(stage, piece.function, piece.text, piece.from, piece.to)));
    others.add(other.text);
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
    if (others.isEmpty() && sorted.equals(pieces)) {
      return text;
    }
    TextBuffer reordered = new TextBuffer(budget, text.length());
    sorted.forEach(piece -> reordered.append(piece.text, piece.from, piece.to - piece.from));
    text.discard();
    others.forEach(other -> budget.release(other.capacity()));
    return reordered;
  }
}
