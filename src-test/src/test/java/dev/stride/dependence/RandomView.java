package dev.stride.dependence;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A generated memref of {@code i32}: what its type says, and what it is in the run.
 *
 * @param type its shape, strides and offset, with {@link #DYNAMIC} for a {@code ?}
 * @param sizes its sizes in the run
 * @param strides its strides in the run
 * @param isAtBase whether a {@code reinterpret_cast} of it may use {@link #BUFFER} elements
 */
record RandomView(
    String name, RandomView.Layout type, List<Long> sizes, List<Long> strides, boolean isAtBase) {
  static final long DYNAMIC = ShapedType.DYNAMIC;
  static final int BUFFER = 96;

  /** The numbers of a memref type. An identity layout prints without them. */
  record Layout(List<Long> shape, List<Long> strides, long offset, boolean isIdentity) {
    static Layout identity(List<Long> shape) {
      return new Layout(shape, StridedLayout.contiguous(shape).strides(), 0, true);
    }

    static Layout dynamic(int rank) {
      List<Long> unknown = Collections.nCopies(rank, DYNAMIC);
      return new Layout(unknown, unknown, DYNAMIC, false);
    }

    @Override
    public String toString() {
      String start =
          "memref<"
              + shape.stream().map(size -> text(size) + "x").collect(Collectors.joining())
              + "i32";
      return isIdentity
          ? start + ">"
          : "%s, strided<%s, offset: %s>>"
              .formatted(start, Lists.map(strides, Layout::text), text(offset));
    }

    private static String text(long number) {
      return number == DYNAMIC ? "?" : Long.toString(number);
    }
  }

  static RandomView contiguous(String name, Layout type, List<Long> sizes, boolean isAtBase) {
    return new RandomView(name, type, sizes, StridedLayout.contiguous(sizes).strides(), isAtBase);
  }

  int rank() {
    return sizes.size();
  }
}
