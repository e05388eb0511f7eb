package dev.stride.core.machine;

import java.util.Arrays;
import java.util.List;

/** A list of register numbers, for reading or writing several values of a frame at once. */
public final class Registers {
  private final int[] numbers;

  public Registers(int... numbers) {
    this.numbers = numbers;
  }

  public int size() {
    return numbers.length;
  }

  public RuntimeValue[] read(StackFrame frame) {
    RuntimeValue[] values = new RuntimeValue[numbers.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = frame.get(numbers[index]);
    }
    return values;
  }

  public List<RuntimeValue> list(StackFrame frame) {
    return Arrays.asList(read(frame));
  }

  /** Assigns values to the registers in order, and ignores any extra values. */
  public void write(StackFrame frame, List<RuntimeValue> values) {
    for (int index = 0; index < numbers.length; index++) {
      frame.set(numbers[index], values.get(index));
    }
  }

  /** Like {@link #write}, for values that may be tensors for which nothing has been charged. */
  public void writeNew(StackFrame frame, List<RuntimeValue> values) {
    for (int index = 0; index < numbers.length; index++) {
      frame.setNew(numbers[index], values.get(index));
    }
  }
}
