package dev.stride.core.analysis.array;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.ViewMapping;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A memref as a part of its root, the buffer at the end of its chain of views.
 *
 * <p>The variables of its polynomials are index {@link Value}s, the {@link DescriptorField}s that
 * no type or operation gives, {@link Polynomial.Floor}s, {@link AnySubscript}s, and whatever the
 * caller's subscripts have. They hold where subscripts are in bounds and no offset overflows.
 *
 * @param source the view that this one is made from, or null for a root
 * @param mapping how subscripts map to those of the source, or null if they do not
 * @param isInjective whether different subscripts are different elements
 */
public record ComposedView(
    Value memref,
    Value root,
    @Nullable ComposedView source,
    @Nullable ViewMapping mapping,
    ViewLayout layout,
    boolean isInjective) {
  /** A variable for a subscript of which nothing is known but that it is in bounds. */
  public record AnySubscript(Value memref, int dimension) {}

  /** An element of a view. */
  public record Element(ComposedView view, List<Polynomial> subscripts) {}

  private static final int MAX_WEIGHT = 128;

  /** Returns this view, and then each source in which its elements have subscripts. */
  public List<ComposedView> subscriptedViews() {
    List<ComposedView> views = new ArrayList<>(List.of(this));
    for (ComposedView view = this; view.mapping != null; view = requireNonNull(view.source)) {
      views.add(requireNonNull(view.source));
    }
    return views;
  }

  /** Returns an element as one of each of the {@link #subscriptedViews}. */
  public List<Element> trace(List<Polynomial> subscripts) {
    List<Element> elements = new ArrayList<>();
    List<Polynomial> current = subscripts;
    for (ComposedView view : subscriptedViews()) {
      elements.add(new Element(view, current));
      current = view.mapping == null ? current : view.inSource(current);
    }
    return elements;
  }

  /** Returns an element's subscripts in the root, or null if a view sets a layout of its own. */
  public @Nullable List<Polynomial> rootSubscripts(List<Polynomial> subscripts) {
    List<Element> elements = trace(subscripts);
    Element last = elements.get(elements.size() - 1);
    return last.view.memref == root ? last.subscripts : null;
  }

  /** Returns subscripts that stand for any element. */
  public List<Polynomial> anyElement() {
    return IntStream.range(0, layout.sizes().size())
        .mapToObj(dimension -> Polynomial.variable(new AnySubscript(memref, dimension)))
        .toList();
  }

  static boolean isSmall(Polynomial polynomial) {
    return polynomial.weight() <= MAX_WEIGHT;
  }

  private List<Polynomial> inSource(List<Polynomial> subscripts) {
    ComposedView outer = requireNonNull(source);
    List<Polynomial> any = outer.anyElement();
    List<Polynomial> mapped = new ArrayList<>(Collections.nCopies(any.size(), Polynomial.ZERO));
    if (mapping instanceof ViewMapping.Slice slice) {
      Iterator<Polynomial> kept = subscripts.iterator();
      for (int at = 0; at < mapped.size(); at++) {
        Polynomial index = slice.dropped().get(at) ? Polynomial.ZERO : kept.next();
        Polynomial step = ViewLayout.numberOf(slice.strides().get(at));
        mapped.set(at, ViewLayout.numberOf(slice.offsets().get(at)).plus(index.times(step)));
      }
    } else if (mapping instanceof ViewMapping.Permutation permutation) {
      for (int at = 0; at < mapped.size(); at++) {
        mapped.set(permutation.dimensions().get(at), subscripts.get(at));
      }
    } else if (mapping instanceof ViewMapping.Expand expand) {
      for (int at = 0; at < mapped.size(); at++) {
        mapped.set(at, linearize(expand.groups().get(at), subscripts, any.get(at)));
      }
    } else if (mapping instanceof ViewMapping.Collapse collapse) {
      for (int at = 0; at < subscripts.size(); at++) {
        delinearize(subscripts.get(at), collapse.groups().get(at), mapped, any);
      }
    } else {
      return subscripts;
    }
    return IntStream.range(0, any.size())
        .mapToObj(at -> isSmall(mapped.get(at)) ? mapped.get(at) : any.get(at))
        .toList();
  }

  private Polynomial linearize(List<Integer> group, List<Polynomial> subscripts, Polynomial any) {
    Polynomial linear = Polynomial.ZERO;
    for (int dimension : group) {
      linear = linear.times(layout.sizes().get(dimension)).plus(subscripts.get(dimension));
      if (!isSmall(linear)) {
        return any;
      }
    }
    return linear;
  }

  /** Splits a subscript over a group. No polynomial is a quotient by a dynamic size. */
  private void delinearize(
      Polynomial linear, List<Integer> group, List<Polynomial> mapped, List<Polynomial> any) {
    Polynomial rest = linear;
    for (int at = group.size() - 1; at > 0; at--) {
      Polynomial size = requireNonNull(source).layout.sizes().get(group.get(at));
      if (!size.isConstant() || size.constant().signum() <= 0 || !isSmall(rest)) {
        group.subList(0, at + 1).forEach(dimension -> mapped.set(dimension, any.get(dimension)));
        return;
      }
      Polynomial quotient =
          size.constant().equals(BigInteger.ONE)
              ? rest
              : Polynomial.variable(new Polynomial.Floor(rest, size.constant()));
      mapped.set(group.get(at), rest.minus(quotient.times(size)));
      rest = quotient;
    }
    mapped.set(group.get(0), rest);
  }

  /** Returns true for the same memref, without walking the chain. */
  @Override
  public boolean equals(Object other) {
    return other instanceof ComposedView view && view.memref == memref;
  }

  @Override
  public int hashCode() {
    return memref.hashCode();
  }
}
