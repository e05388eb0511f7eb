package dev.stride.core.analysis.array;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.DescriptorField.Part;
import dev.stride.core.ir.interfaces.ViewMapping;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The descriptor of a {@link ComposedView}, as polynomials.
 *
 * @param byteShift how far its base pointer is past that of its root
 * @param sizes none if its rank is not known
 * @param strides null if it has no strided layout, or its rank is not known
 * @param elementSize in bytes. If that is not known, it is 1 for all views of the root
 */
public record ViewLayout(
    Polynomial byteShift,
    Polynomial offset,
    List<Polynomial> sizes,
    @Nullable List<Polynomial> strides,
    long elementSize) {
  private static final Polynomial ONE = Polynomial.of(1);

  /** Returns the bytes from the root's base pointer to an element, or null without strides. */
  public @Nullable Polynomial byteOffset(List<Polynomial> subscripts) {
    return strides == null
        ? null
        : byteShift.plus(offset.plus(dot(subscripts, strides)).times(elementSize));
  }

  private static Polynomial dot(List<Polynomial> left, List<Polynomial> right) {
    return IntStream.range(0, left.size())
        .mapToObj(at -> left.get(at).times(right.get(at)))
        .reduce(Polynomial.ZERO, Polynomial::plus);
  }

  /** Returns an index as a constant if it is one, and otherwise as a variable. */
  static Polynomial numberOf(Value index) {
    Operation op = index.definingOp();
    OptionalLong number = Values.integer(index);
    return number.isEmpty()
        ? Polynomial.variable(index)
        : Polynomial.of(op == null ? number.getAsLong() : IndexType.wrapAt(number.getAsLong(), op));
  }

  private static List<Polynomial> numbersOf(List<Value> indices) {
    return Lists.map(indices, ViewLayout::numberOf);
  }

  private static Polynomial field(Value memref, Part part, int dimension, long inType) {
    return inType == ShapedType.DYNAMIC
        ? Polynomial.variable(new DescriptorField(memref, part, dimension))
        : Polynomial.of(inType);
  }

  private static List<Polynomial> fields(Value memref, Part part, List<Long> inType) {
    return IntStream.range(0, inType.size())
        .mapToObj(at -> field(memref, part, at, inType.get(at)))
        .toList();
  }

  /** Returns what the type of a memref says, with a variable for each dynamic number. */
  static ViewLayout ofType(Value memref, Polynomial byteShift, long elementSize) {
    MemRefType type = MemRefType.of(memref);
    StridedLayout strided = StridedLayout.of(type);
    List<Polynomial> sizes = type.isRanked() ? fields(memref, Part.SIZE, type.shape()) : List.of();
    if (strided == null) {
      return new ViewLayout(
          byteShift, field(memref, Part.OFFSET, 0, ShapedType.DYNAMIC), sizes, null, elementSize);
    }
    return new ViewLayout(
        byteShift,
        field(memref, Part.OFFSET, 0, strided.offset()),
        sizes,
        type.layout() == null
            ? rowMajor(memref, sizes)
            : fields(memref, Part.STRIDE, strided.strides()),
        elementSize);
  }

  private static List<Polynomial> rowMajor(Value memref, List<Polynomial> sizes) {
    Polynomial[] strides = new Polynomial[sizes.size()];
    Polynomial stride = ONE;
    for (int at = sizes.size() - 1; at >= 0; at--) {
      strides[at] = limited(stride, memref, at);
      stride = strides[at].times(sizes.get(at));
    }
    return List.of(strides);
  }

  private static Polynomial limited(Polynomial stride, Value memref, int dimension) {
    return isSmall(stride) ? stride : field(memref, Part.STRIDE, dimension, ShapedType.DYNAMIC);
  }

  private static boolean isSmall(Polynomial number) {
    return ComposedView.isSmall(number) && number.content().bitLength() < Long.SIZE;
  }

  /** Returns the layout of a view of a memref that has this one. */
  ViewLayout mapped(Value view, ViewMapping mapping, long newElementSize) {
    ViewLayout declared = ofType(view, byteShift, newElementSize);
    ViewLayout derived;
    if (mapping instanceof ViewMapping.Contiguous contiguous) {
      derived = declared.contiguous(view, contiguous);
    } else if (mapping instanceof ViewMapping.Strided strided) {
      derived =
          with(
              numberOf(strided.offset()), numbersOf(strided.sizes()), numbersOf(strided.strides()));
    } else if (strides == null) {
      return declared;
    } else if (mapping instanceof ViewMapping.Slice slice) {
      derived = sliced(slice, strides);
    } else if (mapping instanceof ViewMapping.Permutation permutation) {
      List<Integer> order = permutation.dimensions();
      derived = with(offset, Lists.map(order, sizes::get), Lists.map(order, strides::get));
    } else if (mapping instanceof ViewMapping.Collapse collapse) {
      derived = collapsed(view, collapse.groups(), strides);
    } else {
      derived =
          mapping instanceof ViewMapping.Expand expand ? expanded(view, expand, strides) : this;
    }
    return MemRefType.of(view).isRanked() ? derived.refinedBy(declared) : derived;
  }

  private ViewLayout with(Polynomial start, List<Polynomial> extents, List<Polynomial> steps) {
    return new ViewLayout(byteShift, start, extents, steps, elementSize);
  }

  private ViewLayout contiguous(Value view, ViewMapping.Contiguous mapping) {
    Iterator<Value> dynamic = mapping.dynamicSizes().iterator();
    List<Polynomial> extents = new ArrayList<>(sizes);
    extents.replaceAll(
        size -> size.isConstant() || !dynamic.hasNext() ? size : numberOf(dynamic.next()));
    return new ViewLayout(
        byteShift.plus(numberOf(mapping.byteShift())),
        offset,
        extents,
        strides == null ? null : rowMajor(view, extents),
        elementSize);
  }

  private ViewLayout sliced(ViewMapping.Slice slice, List<Polynomial> steps) {
    List<Integer> kept =
        IntStream.range(0, steps.size()).filter(at -> !slice.dropped().get(at)).boxed().toList();
    return with(
        offset.plus(dot(numbersOf(slice.offsets()), steps)),
        Lists.map(kept, at -> numberOf(slice.sizes().get(at))),
        Lists.map(kept, at -> numberOf(slice.strides().get(at)).times(steps.get(at))));
  }

  private ViewLayout collapsed(Value view, List<List<Integer>> groups, List<Polynomial> steps) {
    List<Polynomial> extents = new ArrayList<>();
    List<Polynomial> inner = new ArrayList<>();
    for (List<Integer> group : groups) {
      Polynomial size = ONE;
      Polynomial stride = steps.get(group.get(group.size() - 1));
      boolean isKnown = true;
      for (int at = group.size() - 1; at >= 0 && isSmall(size); at--) {
        // The stride of a dimension of size 1 may be anything, and a dynamic size may be 1.
        Polynomial step = steps.get(group.get(at));
        Polynomial extent = sizes.get(group.get(at));
        stride = size.equals(ONE) ? step : stride;
        isKnown &= size.isConstant() || extent.equals(ONE) || step.equals(stride.times(size));
        size = size.times(extent);
      }
      inner.add(
          isKnown && isSmall(size)
              ? stride
              : field(view, Part.STRIDE, inner.size(), ShapedType.DYNAMIC));
      extents.add(size);
    }
    return with(offset, extents, inner);
  }

  private ViewLayout expanded(Value view, ViewMapping.Expand expand, List<Polynomial> steps) {
    List<Polynomial> extents = numbersOf(expand.sizes());
    List<Polynomial> finer = new ArrayList<>(Collections.nCopies(extents.size(), ONE));
    for (int index = 0; index < steps.size(); index++) {
      List<Integer> group = expand.groups().get(index);
      Polynomial stride = steps.get(index);
      for (int at = group.get(group.size() - 1); at >= group.get(0); at--) {
        finer.set(at, limited(stride, view, at));
        stride = finer.get(at).times(extents.get(at));
      }
    }
    return with(offset, extents, finer);
  }

  /** Takes from the type each number that is static only there, or has grown too large here. */
  private ViewLayout refinedBy(ViewLayout declared) {
    if (sizes.size() != declared.sizes.size() || declared.strides == null) {
      return declared;
    }
    return with(
        better(offset, declared.offset),
        better(sizes, declared.sizes),
        better(requireNonNull(strides), declared.strides));
  }

  private static Polynomial better(Polynomial derived, Polynomial declared) {
    return (declared.isConstant() && !derived.isConstant()) || !isSmall(derived)
        ? declared
        : derived;
  }

  private static List<Polynomial> better(List<Polynomial> derived, List<Polynomial> declared) {
    return IntStream.range(0, derived.size())
        .mapToObj(at -> better(derived.get(at), declared.get(at)))
        .toList();
  }

  /**
   * Returns true if each stride passes all that the smaller ones reach, so no elements coincide.
   *
   * @param trustsDynamic whether to ask that only of the constants
   */
  boolean hasNestedStrides(boolean trustsDynamic) {
    List<Polynomial> steps = strides;
    if (steps == null) {
      return false;
    }
    List<Integer> dimensions =
        IntStream.range(0, sizes.size())
            .filter(at -> !sizes.get(at).equals(ONE))
            .filter(at -> !trustsDynamic || steps.get(at).isConstant())
            .boxed()
            .sorted(Comparator.comparing(at -> steps.get(at).constant().abs()))
            .toList();
    BigInteger reach = BigInteger.ZERO;
    boolean isBounded = true;
    for (int at : dimensions) {
      BigInteger stride = steps.get(at).constant().abs();
      if (!isBounded || !steps.get(at).isConstant() || stride.compareTo(reach) <= 0) {
        return false;
      }
      Polynomial last = sizes.get(at).plus(-1);
      isBounded = last.isConstant() || trustsDynamic;
      reach = reach.add(last.isConstant() ? stride.multiply(last.constant().abs()) : stride);
    }
    return true;
  }
}
