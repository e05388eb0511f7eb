package dev.stride.core.machine;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;

/**
 * An immutable list of the elements of a tensor. It lies in chunks that copies share, so that a
 * loop which inserts one element after another does not take quadratic time.
 */
public final class ElementList extends AbstractList<RuntimeValue> implements RandomAccess {
  private static final int SHIFT = 8;
  private static final int CHUNK = 1 << SHIFT;

  private final RuntimeValue[][] chunks;
  private final int size;

  private ElementList(RuntimeValue[][] chunks, int size) {
    this.chunks = chunks;
    this.size = size;
  }

  /** Returns a list of equal elements, all of whose chunks are one array. */
  static ElementList splat(int size, RuntimeValue element) {
    RuntimeValue[] chunk = new RuntimeValue[Math.min(size, CHUNK)];
    Arrays.fill(chunk, element);
    RuntimeValue[][] chunks = new RuntimeValue[(size + CHUNK - 1) >> SHIFT][];
    Arrays.fill(chunks, chunk);
    return new ElementList(chunks, size);
  }

  static ElementList of(List<RuntimeValue> elements) {
    if (elements instanceof ElementList list) {
      return list;
    }
    Editor editor = splat(elements.size(), RuntimeValue.POISON).new Editor();
    for (int index = 0; index < elements.size(); index++) {
      editor.set(index, elements.get(index));
    }
    return editor.finish();
  }

  @Override
  public RuntimeValue get(int index) {
    return chunks[index >> SHIFT][index & (CHUNK - 1)];
  }

  @Override
  public int size() {
    return size;
  }

  /** Returns the steps that starting an {@link Editor} costs. */
  int copyCost() {
    return chunks.length / Long.SIZE;
  }

  /** A changing copy of the list. It copies each chunk when it first writes to it. */
  public final class Editor {
    private final RuntimeValue[][] copy = chunks.clone();

    Editor() {}

    public RuntimeValue get(int index) {
      return copy[index >> SHIFT][index & (CHUNK - 1)];
    }

    public void set(int index, RuntimeValue element) {
      int chunk = index >> SHIFT;
      if (copy[chunk] == chunks[chunk]) {
        copy[chunk] = chunks[chunk].clone();
      }
      copy[chunk][index & (CHUNK - 1)] = element;
    }

    /** Returns the changed list. The editor must not be used afterwards. */
    public ElementList finish() {
      return new ElementList(copy, size);
    }
  }
}
