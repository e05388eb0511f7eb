package dev.stride.core.machine;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The members of a struct or an array, or the elements of a vector or tensor, row by row. */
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

  /** A copy with another member. */
  public AggregateValue with(int index, RuntimeValue member) {
    return of(size(), each -> each == index ? member : get(each));
  }
}
