package dev.stride.core.machine;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The members of a struct or an array, or the elements of a vector or tensor, row by row. */
public record Group(List<Datum> members) implements Datum {
  public static Group of(int count, IntFunction<Datum> member) {
    Datum[] members = new Datum[count];
    Arrays.setAll(members, member);
    return new Group(Arrays.asList(members));
  }

  public static Group of(Datum first, Datum second) {
    return new Group(List.of(first, second));
  }

  public int size() {
    return members.size();
  }

  public Datum get(int index) {
    return members.get(index);
  }

  /** A copy with another member. */
  public Group with(int index, Datum member) {
    return of(size(), each -> each == index ? member : get(each));
  }
}
