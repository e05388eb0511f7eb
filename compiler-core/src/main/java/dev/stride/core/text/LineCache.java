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
 * Caches parsed operations by the text of their line, so that a reader can clone an operation
 * instead of parsing it. Nine lines in ten of a front end's output hit the cache:
 *
 * <pre>
 * load i32, ptr %i, align 4, !tbaa !5      is parsed and cached
 * load i32, ptr %n, align 4, !tbaa !5      is a clone of that operation on %n
 * </pre>
 *
 * <p>Two lines match if their bytes are equal apart from the names of defined values, and those
 * values have the same types. The start of the next line counts too, since a parser looks at it to
 * learn that an operation has ended. Any other line, or any error, is left to the parser.
 */
public final class LineCache {
  private static final int MAX_LINE_LENGTH = 1024;
  private static final int MAX_VALUES = 12;
  private static final int BYTES_PER_LINE = 96;
  private static final int CONSTANT = -1;

  /** The values that the reader has in scope. */
  public interface Scope {
    /** Returns the value named by this range (without the sigil), or null if not yet defined. */
    @Nullable LocalValue find(int from, int to);
  }

  /** A cached operation, its line's key, and each operand's index among the line's values. */
  private static final class Entry {
    final Operation op;
    final long[] key;
    final int[] valueIndices;

    Entry(Operation op, long[] key, int[] valueIndices) {
      this.op = op;
      this.key = key;
      this.valueIndices = valueIndices;
    }
  }

  private final byte[] text;
  private final Context context;
  private final Scope scope;
  private final IdMap<Entry> entries = new IdMap<>(0);

  // The fields below describe the current line.
  private final long[] key = new long[MAX_LINE_LENGTH / Long.BYTES + 2 * (MAX_VALUES + 1)];
  private final List<LocalValue> values = new ArrayList<>();
  private final IntList positions = new IntList();
  private int keyLength;
  private long hash;
  private int start = SourceText.NO_POSITION;
  private int end;
  private int next;

  public LineCache(byte[] text, Context context, Scope scope) {
    this.text = text;
    this.context = context;
    this.scope = scope;
  }

  /** Returns a clone of the cached operation for the line at the position, or null on a miss. */
  public @Nullable Operation lookup(int position) {
    // If a line holds many operations, only the first scans it, which keeps this linear.
    start = (position >= end && scan(position)) ? position : SourceText.NO_POSITION;
    Entry entry = start == position ? entries.get((int) hash) : null;
    if (entry == null || !Arrays.equals(entry.key, 0, entry.key.length, key, 0, keyLength)) {
      return null;
    }
    Value[] operands = new Value[entry.valueIndices.length];
    for (int index = 0; index < operands.length; index++) {
      Value original = entry.op.operand(index);
      operands[index] =
          entry.valueIndices[index] == CONSTANT ? original : values.get(entry.valueIndices[index]);
      if (!Type.same(operands[index].type(), original.type())) {
        return null;
      }
    }
    return entry.op.cloneWithOperands(context, operands);
  }

  /** Returns the end of the line that {@link #lookup} last found. */
  public int end() {
    return end;
  }

  /**
   * Caches the operation that the parser built after a miss, if it is safe to clone.
   *
   * @param uses the positions at which the parser looked up a value
   * @param nextToken the position at which the parser stopped
   */
  public void insert(Operation op, int position, IntList uses, int nextToken) {
    if (position != start || nextToken != next || !isCopyable(op) || !usesMatch(uses)) {
      return;
    }
    int[] valueIndices = new int[op.numOperands()];
    int usedValues = 0;
    for (int index = 0; index < valueIndices.length; index++) {
      valueIndices[index] = values.indexOf(op.operand(index));
      usedValues |= valueIndices[index] == CONSTANT ? 0 : 1 << valueIndices[index];
      if (valueIndices[index] == CONSTANT && op.operand(index) instanceof LocalValue) {
        return;
      }
    }
    if (Integer.bitCount(usedValues) == values.size()) {
      context.budget().allocate(BYTES_PER_LINE + (long) Long.BYTES * keyLength);
      entries.put((int) hash, new Entry(op, Arrays.copyOf(key, keyLength), valueIndices));
    }
  }

  private static boolean isCopyable(Operation op) {
    return op.numSuccessors() == 0
        && op.regions().isEmpty()
        && !op.hasTrait(Trait.PHI)
        && !op.hasTrait(Trait.DEBUG);
  }

  /** Returns true if the parser used exactly the names found, none being a type or in a string. */
  private boolean usesMatch(IntList uses) {
    uses.sort();
    return Arrays.equals(uses.toArray(), positions.toArray());
  }

  /** Collects the line's values and builds its key. Returns false if it cannot be cached. */
  private boolean scan(int from) {
    values.clear();
    positions.clear();
    keyLength = 0;
    hash = 0;
    int taken = from;
    end = Bytes.indexOfEither(text, from, '%', '\n');
    while (end < text.length && text[end] == '%' && end - from < MAX_LINE_LENGTH) {
      int after = nameEnd(end + 1);
      LocalValue value = after > end + 1 ? scope.find(end + 1, after) : null;
      if (value != null) {
        // Affine subscripts merge a repeated value into one operand, so such a line differs.
        if (values.size() == MAX_VALUES || values.contains(value)) {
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
    if (last < 0 || last - from >= MAX_LINE_LENGTH) {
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

  /** Returns the last byte that identifies the token after the line, or -1 if it is unusual. */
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
