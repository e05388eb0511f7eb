package dev.stride.core.support;

import java.util.Arrays;

/** A list or stack of unboxed ints. */
public final class IntList {
  private int[] elements = new int[8];
  private int size;

  public void add(int element) {
    if (size == elements.length) {
      elements = Arrays.copyOf(elements, 2 * size);
    }
    elements[size++] = element;
  }

  public int get(int index) {
    return elements[index];
  }

  public int last() {
    return elements[size - 1];
  }

  public int removeLast() {
    return elements[--size];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }

  public void sort() {
    Arrays.sort(elements, 0, size);
  }

  /** Returns the last index of a sorted list whose element is at most {@code key}, or -1. */
  public int floorIndex(int key) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (elements[middle] <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  public int[] toArray() {
    return Arrays.copyOf(elements, size);
  }
}
