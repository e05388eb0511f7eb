package dev.stride.core.machine;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The members of a struct or array, or the elements of a vector or tensor in row-major order. */
public record AggregateValue(List<RuntimeValue> members) implements RuntimeValue {
  public static AggregateValue of(int count, IntFunction<RuntimeValue> member) {
    RuntimeValue[] members = new RuntimeValue[count];
    Arrays.setAll(members, member);
    return new AggregateValue(Arrays.asList(members));
  }

  public static AggregateValue of(RuntimeValue first, RuntimeValue second) {
    return new AggregateValue(List.of(first, second));
  }

  public int size() {
    return members.size();
  }

  public RuntimeValue get(int index) {
    return members.get(index);
  }

  /** Returns a copy with one member replaced. */
  public AggregateValue with(int index, RuntimeValue member) {
    return of(size(), each -> each == index ? member : get(each));
  }
}
