package dev.stride.core.text;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.IdMap;
import dev.stride.core.support.IntList;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a reader the lines that it has read before with other operands. In the output of a front
 * end nine lines in ten are such:
 *
 * <pre>
 * load i32, ptr %i, align 4, !tbaa !5      is parsed, and remembered
 * load i32, ptr %n, align 4, !tbaa !5      is a copy of that operation on %n
 * </pre>
 *
 * <p>Two lines are alike if their bytes are equal apart from the names of defined values, and those
 * values have the same types. The start of the next line counts too, since a parser looks at it to
 * learn that an operation has ended. Whatever else there is, errors included, is left to the
 * parser.
 */
public final class RepeatedLines {
  private static final int LONGEST_LINE = 1024;
  private static final int MOST_VALUES = 12;
  private static final int BYTES_PER_LINE = 96;
  private static final int CONSTANT = -1;

  /** The values that a reader knows by name. */
  public interface Scope {
    /** By the text of a name without its sigil; null unless its definition has been read. */
    @Nullable LocalValue find(int from, int to);
  }

  /**
   * An operation, with the key of its line and the place of each operand among the line's values.
   */
  private static final class Model {
    final Operation op;
    final long[] key;
    final int[] places;

    Model(Operation op, long[] key, int[] places) {
      this.op = op;
      this.key = key;
      this.places = places;
    }
  }

  private final byte[] text;
  private final Context context;
  private final Scope scope;
  private final IdMap<Model> models = new IdMap<>(0);

  // The rest is about the current line.
  private final long[] key = new long[LONGEST_LINE / Long.BYTES + 2 * (MOST_VALUES + 1)];
  private final List<LocalValue> values = new ArrayList<>();
  private final IntList positions = new IntList();
  private int keyLength;
  private long hash;
  private int start = SourceText.NO_POSITION;
  private int end;
  private int next;

  public RepeatedLines(byte[] text, Context context, Scope scope) {
    this.text = text;
    this.context = context;
    this.scope = scope;
  }

  /**
   * The operation whose name starts at a position and that ends at {@link #end}, if it is known.
   */
  public @Nullable Operation recall(int position) {
    // With many operations on one line, only the first looks for its end.
    start = (position >= end && scan(position)) ? position : SourceText.NO_POSITION;
    Model model = start == position ? models.get((int) hash) : null;
    if (model == null || !Arrays.equals(model.key, 0, model.key.length, key, 0, keyLength)) {
      return null;
    }
    Value[] operands = new Value[model.places.length];
    for (int index = 0; index < operands.length; index++) {
      Value original = model.op.operand(index);
      operands[index] =
          model.places[index] == CONSTANT ? original : values.get(model.places[index]);
      if (!Type.same(operands[index].type(), original.type())) {
        return null;
      }
    }
    return model.op.copy(context, operands);
  }

  /** Where the line of the operation that was just recalled ends. */
  public int end() {
    return end;
  }

  /**
   * Offers what the parser made of a line that could not be recalled.
   *
   * @param uses where the parser looked up a value
   * @param nextToken where it stopped
   */
  public void remember(Operation op, int position, IntList uses, int nextToken) {
    if (position != start || nextToken != next || !isCopyable(op) || !areAllValues(uses)) {
      return;
    }
    int[] places = new int[op.operandCount()];
    int placed = 0;
    for (int index = 0; index < places.length; index++) {
      places[index] = values.indexOf(op.operand(index));
      placed |= places[index] == CONSTANT ? 0 : 1 << places[index];
      if (places[index] == CONSTANT && op.operand(index) instanceof LocalValue) {
        return;
      }
    }
    if (Integer.bitCount(placed) == values.size()) {
      context.budget().allocate(BYTES_PER_LINE + (long) Long.BYTES * keyLength);
      models.put((int) hash, new Model(op, Arrays.copyOf(key, keyLength), places));
    }
  }

  private static boolean isCopyable(Operation op) {
    return op.successorCount() == 0
        && op.regions().isEmpty()
        && !op.is(Trait.PHI)
        && !op.is(Trait.DEBUG);
  }

  /** A name may also be that of a type, or stand in a string or a comment. */
  private boolean areAllValues(IntList uses) {
    uses.sort();
    return Arrays.equals(uses.toArray(), positions.toArray());
  }

  /** Finds the line's values and makes its key. Says whether it is one that can be remembered. */
  private boolean scan(int from) {
    values.clear();
    positions.clear();
    keyLength = 0;
    hash = 0;
    int taken = from;
    end = Bytes.indexOfEither(text, from, '%', '\n');
    while (end < text.length && text[end] == '%' && end - from < LONGEST_LINE) {
      int after = nameEnd(end + 1);
      LocalValue value = after > end + 1 ? scope.find(end + 1, after) : null;
      if (value != null) {
        // An affine subscript that has one value twice has fewer operands.
        if (values.size() == MOST_VALUES || values.contains(value)) {
          return false;
        }
        values.add(value);
        positions.add(end);
        addToKey(taken, end);
        taken = after;
      }
      end = Bytes.indexOfEither(text, after, '%', '\n');
    }
    int last = lookAhead();
    if (last < 0 || last - from >= LONGEST_LINE) {
      return false;
    }
    addToKey(taken, last + 1);
    return true;
  }

  private int nameEnd(int from) {
    int at = from;
    while (at < text.length && Characters.isDigit(text[at])) {
      at++;
    }
    return at > from ? at : Bytes.skipName(text, from);
  }

  /** The last byte that tells what token follows the line, or -1 if that takes more to tell. */
  private int lookAhead() {
    next = end;
    while (next < text.length && (text[next] == ' ' || text[next] == '\n' || text[next] == '\t')) {
      next++;
    }
    int last = Bytes.skipPlain(text, next);
    return (last < text.length && (last > next || text[next] == '%' || text[next] == '}'))
        ? last
        : -1;
  }

  private void addToKey(int from, int to) {
    key[keyLength++] = (long) to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      key[keyLength] = Bytes.head(text, at, to - at);
      hash = Bytes.mix(hash + key[keyLength++]);
    }
  }
}
