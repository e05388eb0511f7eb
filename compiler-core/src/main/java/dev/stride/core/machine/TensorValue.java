package dev.stride.core.machine;

import java.util.List;
import java.util.function.IntFunction;

/** A tensor: its sizes, which its type may leave open, and its elements in row-major order. */
public record TensorValue(List<Long> shape, List<RuntimeValue> elements) implements RuntimeValue {
  /** An element takes a reference and a boxed number. */
  private static final int BYTES_PER_ELEMENT = 24;

  private static final int MAX_ELEMENTS = 1 << 30;

  public TensorValue {
    elements = ElementList.of(elements);
  }

  /** Returns a tensor of equal elements, which takes next to no time or memory. */
  public static TensorValue splat(List<Long> shape, RuntimeValue element, ResourceMeter meter) {
    ElementList elements = ElementList.splat(count(shape), element);
    meter.spend(elements.copyCost());
    return new TensorValue(shape, elements);
  }

  /** Computes the element for each row-major number, in ascending order. */
  public static TensorValue of(
      List<Long> shape, ResourceMeter meter, IntFunction<RuntimeValue> element) {
    TensorValue blank = splat(shape, RuntimeValue.POISON, meter);
    ElementList.Editor editor = blank.edit(meter);
    for (int number = 0; number < blank.elements.size(); number++) {
      meter.spend(1);
      editor.set(number, element.apply(number));
    }
    return new TensorValue(shape, editor.finish());
  }

  /** Returns the number of elements of a shape, or stops the run if no tensor can have it. */
  public static int count(List<Long> shape) {
    long count = shape.contains(0L) ? 0 : 1;
    for (long size : shape) {
      if (size < 0) {
        throw StopException.undefined("a size is negative");
      }
      count = Math.min(count * Math.min(size, MAX_ELEMENTS + 1L), MAX_ELEMENTS + 1L);
    }
    if (count > MAX_ELEMENTS) {
      throw StopException.exhausted("a tensor has more than %s elements", MAX_ELEMENTS);
    }
    return (int) count;
  }

  public static TensorValue require(RuntimeValue value) {
    if (!(value instanceof TensorValue tensor)) {
      throw StopException.undefined("the tensor is not defined");
    }
    return tensor;
  }

  /** Starts a changed copy, if the budget has room for all of its elements. */
  public ElementList.Editor edit(ResourceMeter meter) {
    ElementList list = (ElementList) elements;
    meter.requireRoom(bytes());
    meter.spend(list.copyCost());
    return list.new Editor();
  }

  /** Returns the memory that the tensor takes if it shares nothing. */
  public long bytes() {
    return (long) elements.size() * BYTES_PER_ELEMENT;
  }

  /** Returns the row-major number of an element. A subscript out of bounds is undefined. */
  public int number(long[] subscripts) {
    long number = 0;
    for (int dimension = 0; dimension < subscripts.length; dimension++) {
      number = number * shape.get(dimension) + checkIndex(subscripts[dimension], dimension, shape);
    }
    return (int) number;
  }

  /** Returns the index, or stops the run if it is outside that dimension of the shape. */
  public static long checkIndex(long index, int dimension, List<Long> shape) {
    if (index < 0 || index >= shape.get(dimension)) {
      throw StopException.undefined(
          "index %s is outside dimension %s, which has size %s",
          index, dimension, shape.get(dimension));
    }
    return index;
  }

  public RuntimeValue get(long[] subscripts) {
    return elements.get(number(subscripts));
  }

  /** Returns the subscripts of the element with this row-major number in a shape. */
  public static long[] subscripts(List<Long> shape, long number) {
    long[] subscripts = new long[shape.size()];
    long rest = number;
    for (int dimension = subscripts.length - 1; dimension >= 0; dimension--) {
      subscripts[dimension] = rest % shape.get(dimension);
      rest /= shape.get(dimension);
    }
    return subscripts;
  }
}
