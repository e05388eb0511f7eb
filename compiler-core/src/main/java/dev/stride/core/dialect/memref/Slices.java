package dev.stride.core.dialect.memref;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Handles the offsets, sizes and strides of {@code subview} and {@code reinterpret_cast}. */
public final class Slices {
  public static final DynamicIndexList OFFSETS =
      new DynamicIndexList("offsets", "static_offsets", '[', ']');
  public static final DynamicIndexList SIZES =
      new DynamicIndexList("sizes", "static_sizes", '[', ']');
  public static final DynamicIndexList STRIDES =
      new DynamicIndexList("strides", "static_strides", '[', ']');

  private static final long DYNAMIC = ShapedType.DYNAMIC;

  /** Holds the three lists as integers, with {@link ShapedType#DYNAMIC} for an unknown one. */
  public record Slice(List<Long> offsets, List<Long> sizes, List<Long> strides) {
    public static Slice of(Operation op) {
      return new Slice(OFFSETS.numbers(op), SIZES.numbers(op), STRIDES.numbers(op));
    }

    /** Returns the slice of an operation with its constant operands made static. */
    public static Slice known(Operation op) {
      return new Slice(
          OFFSETS.knownNumbers(op, 0),
          SIZES.knownNumbers(op, 0),
          STRIDES.knownNumbers(op, DYNAMIC + 1));
    }

    /** Replaces an operation's operands by the static entries of this slice. */
    public void applyTo(Operation op) {
      OFFSETS.setNumbers(op, offsets);
      SIZES.setNumbers(op, sizes);
      STRIDES.setNumbers(op, strides);
    }

    /** Returns false if the slice is known to reach outside the shape. */
    public boolean fitsIn(List<Long> shape) {
      return IntStream.range(0, shape.size())
          .allMatch(at -> fits(shape.get(at), offsets.get(at), sizes.get(at), strides.get(at)));
    }

    private static boolean fits(long extent, long offset, long size, long stride) {
      if (extent == DYNAMIC || offset == DYNAMIC || (size == 0 && offset <= extent)) {
        return true;
      }
      long last = size == DYNAMIC || stride == DYNAMIC ? offset : offset + (size - 1) * stride;
      return offset < extent && last >= 0 && last < extent;
    }

    /** Returns the type of this slice of a strided memref, without the dropped dimensions. */
    public MemRefType typeIn(MemRefType source, BitSet dropped) {
      StridedLayout layout = requireNonNull(StridedLayout.of(source));
      List<Long> shape = new ArrayList<>();
      List<Long> steps = new ArrayList<>();
      long offset = layout.offset();
      for (int at = 0; at < source.rank(); at++) {
        long stride = layout.strides().get(at);
        offset = StridedLayout.sum(offset, StridedLayout.product(offsets.get(at), stride));
        if (!dropped.get(at)) {
          shape.add(sizes.get(at));
          steps.add(StridedLayout.product(strides.get(at), stride));
        }
      }
      return source.withShape(List.copyOf(shape), new StridedLayout(List.copyOf(steps), offset));
    }
  }

  private Slices() {}

  /** Declares the three lists, as {@code $offsets}, {@code $sizes} and {@code $strides}. */
  public static Declaration declare(Declaration declaration) {
    return declaration
        .with(OFFSETS::declare)
        .with(SIZES::declare)
        .with(STRIDES::declare)
        .verifyThat(
            op ->
                Stream.concat(OFFSETS.numbers(op).stream(), SIZES.numbers(op).stream())
                    .allMatch(each -> each >= 0 || each == DYNAMIC),
            "cannot have a negative offset or size");
  }

  /** Returns the unit dimensions that a subview drops, or null if its result type is wrong. */
  public static @Nullable BitSet droppedDims(Operation subview) {
    MemRefType unreduced =
        Slice.of(subview).typeIn(MemRefType.of(subview.operand(0)), new BitSet());
    MemRefType result = MemRefType.of(subview.result());
    StridedLayout expected = (StridedLayout) requireNonNull(unreduced.layout());
    StridedLayout actual = StridedLayout.of(result);
    if (actual == null || actual.offset() != expected.offset()) {
      return null;
    }
    BitSet dropped = new BitSet();
    int kept = 0;
    for (int at = 0; at < unreduced.rank(); at++) {
      if (kept < result.rank()
          && unreduced.shape().get(at).equals(result.shape().get(kept))
          && expected.strides().get(at).equals(actual.strides().get(kept))) {
        kept++;
      } else if (unreduced.shape().get(at) == 1) {
        dropped.set(at);
      } else {
        return null;
      }
    }
    return kept == result.rank() ? dropped : null;
  }

  static void checkSubview(Operation op) {
    MemRefType source = MemRefType.of(op.operand(0));
    Slice slice = Slice.of(op);
    Ops.require(
        op,
        StridedLayout.of(source) != null
            && Stream.of(slice.offsets, slice.sizes, slice.strides)
                .allMatch(list -> list.size() == source.rank()),
        "%s needs a strided memref, and an offset, a size and a stride for each dimension");
    if (droppedDims(op) == null) {
      String format = "the result of %s must be %s, or that without dimensions of size 1, not %s";
      throw VerifierException.ofType(
          op, format, op, slice.typeIn(source, new BitSet()), op.result().type());
    }
    Ops.require(op, slice.fitsIn(source.shape()), "%s reaches outside its source");
  }

  static void checkReinterpretation(Operation op) {
    MemRefType result = MemRefType.of(op.result());
    StridedLayout layout = StridedLayout.of(result);
    Slice slice = Slice.of(op);
    if (layout == null
        || !describes(result.shape(), slice.sizes)
        || !describes(layout.strides(), slice.strides)
        || !describes(List.of(layout.offset()), slice.offsets)) {
      throw VerifierException.ofType(
          op, "the offset, sizes and strides of %s do not agree with %s", op, result);
    }
  }

  /** Returns true if each number of a type is either dynamic or equal to the given one. */
  public static boolean describes(List<Long> inType, List<Long> given) {
    return inType.size() == given.size()
        && IntStream.range(0, given.size())
            .allMatch(at -> inType.get(at) == DYNAMIC || inType.get(at).equals(given.get(at)));
  }

  static boolean hasStaticLayout(Value memref) {
    StridedLayout layout = StridedLayout.of(MemRefType.of(memref));
    return layout != null && layout.offset() != DYNAMIC && !layout.strides().contains(DYNAMIC);
  }

  /** Returns true if a subview is known to cover all of its source. */
  public static boolean isFullSlice(Operation subview) {
    MemRefType source = MemRefType.of(subview.operand(0));
    List<Long> zeros = Collections.nCopies(source.rank(), 0L);
    List<Long> ones = Collections.nCopies(source.rank(), 1L);
    return source.isStatic()
        && MemRefType.of(subview.result()).rank() == source.rank()
        && Slice.known(subview).equals(new Slice(zeros, source.shape(), ones));
  }
}
