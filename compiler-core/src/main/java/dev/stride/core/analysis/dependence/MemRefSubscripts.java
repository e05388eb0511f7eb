package dev.stride.core.analysis.dependence;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.analysis.array.ComposedView.AnySubscript;
import dev.stride.core.analysis.array.ComposedView.Element;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Box;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Extent;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Unbounded;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Models an access to a memref in one of the views that it is part of, or in its root's bytes. An
 * access of several elements has a variable for each dimension, which runs over them.
 */
final class MemRefSubscripts {
  private static final int MAX_STEPS = 10_000;

  private final LoopAccess access;
  private final ComposedView view;
  private final @Nullable Extent extent;
  private final ScalarEvolution scev;
  private final SCEVToPolynomial converter;
  private final List<Polynomial> subscripts;

  /** Polynomials that are at least 0, and say which elements a bulk access has. */
  private final List<Polynomial> ranges = new ArrayList<>();

  /** The element in each of the {@link #views}. */
  private final List<Element> elements;

  private final List<ComposedView> views;

  /** The views in which some subscript is left open that is known in the access's own. */
  private final Set<ComposedView> lossy = new HashSet<>();

  private boolean isExact = true;
  private boolean isInBounds;

  MemRefSubscripts(LoopAccess access, ScalarEvolution scev, ViewComposition composition) {
    MemRefAccess accessed = requireNonNull(access.elements());
    this.access = access;
    this.view = accessed.view();
    this.extent = accessed.extent();
    this.scev = scev;
    this.converter = new SCEVToPolynomial(scev, composition, access.op().block());
    this.subscripts = new ArrayList<>(view.anyElement());
    this.isInBounds = !(extent instanceof Unbounded);
    if (extent == null) {
      startAt(requireNonNull(access.subscripts()));
    } else if (extent instanceof Box box) {
      cover(box);
    } else if (isInBounds) {
      ranges.addAll(boundsOf(new Element(view, subscripts)));
    }
    this.elements = isInBounds ? view.trace(subscripts) : List.of();
    this.views = Lists.map(elements, Element::view);
    elements.stream().filter(this::hasOpenSubscript).forEach(each -> lossy.add(each.view()));
  }

  private boolean hasOpenSubscript(Element element) {
    return element.subscripts().stream()
        .flatMap(Polynomial::variables)
        .anyMatch(each -> each instanceof AnySubscript any && any.memref() != view.memref());
  }

  private void startAt(AffineValueMap start) {
    for (int at = 0; at < subscripts.size(); at++) {
      Polynomial subscript = converter.of(start.map().result(at), start);
      isExact &= subscript != null;
      subscripts.set(at, subscript == null ? subscripts.get(at) : subscript);
    }
  }

  private void cover(Box box) {
    List<Polynomial> lanes = view.anyElement();
    List<Polynomial> toProve = new ArrayList<>();
    startAt(box.start());
    for (int at = 0; at < subscripts.size(); at++) {
      Polynomial lane = lanes.get(at);
      if (box.sizes().get(at) != 1 && !subscripts.get(at).equals(lane)) {
        subscripts.set(at, subscripts.get(at).plus(lane));
        ranges.addAll(List.of(lane, Polynomial.of(box.sizes().get(at) - 1).minus(lane)));
      }
      // A dimension in which the access has one element is indexed as a load would index it.
      boolean isBounded =
          box.clipped().get(at) || (box.sizes().get(at) == 1 && at + 1 < lanes.size());
      List<Polynomial> bounds = boundsOf(subscripts.get(at), view.layout().sizes().get(at));
      (isBounded ? ranges : toProve).addAll(isBounded && isViewOfPointer() ? List.of() : bounds);
    }
    isInBounds = toProve.isEmpty() || implies(toProve);
  }

  private boolean implies(List<Polynomial> claims) {
    List<Polynomial> converted = Lists.map(claims, converter::of);
    AccessModel model = new AccessModel(access, converter, converted, 1, converted(ranges), null);
    try {
      WorkLimit steps = new WorkLimit(scev.factory().budget(), MAX_STEPS);
      DependenceSystem system = new DependenceSystem(model, model, access.loops(), scev, steps);
      return converted.stream().allMatch(system::impliesOfSource);
    } catch (WorkLimit.Exhausted exhausted) {
      return false;
    }
  }

  /** Returns the views in which the access has subscripts, from its own. */
  List<ComposedView> views() {
    return views;
  }

  /** Models the access by its subscripts in one of its {@link #views}. */
  AccessModel in(ComposedView outer, boolean addsOffset) {

    int depth = views.indexOf(outer);
    List<Polynomial> compared = new ArrayList<>(elements.get(depth).subscripts());
    if (addsOffset) {
      compared.add(requireNonNull(view.layout().byteOffset(subscripts)));
    }
    boolean isKnown = isExact && (extent != null || !losesSubscripts(outer));
    List<Polynomial> facts = boundsOfAll(elements.subList(0, depth == 0 ? 0 : depth + 1));
    if (extent == null && !isViewOfPointer()) {
      for (Polynomial subscript : converted(elements.get(depth).subscripts())) {
        facts.addAll(TripBounds.of(subscript, converter.wrapCounts, access.op().block(), scev));
      }
    }
    return model(compared, 1, facts, isKnown);
  }

  /** Returns true if the way to one of its {@link #views} leaves some subscript open. */
  boolean losesSubscripts(ComposedView outer) {
    return lossy.contains(outer);
  }

  boolean hasOffset() {
    return view.layout().strides() != null && !(extent instanceof Unbounded);
  }

  /** Models the access by its bytes in the root. */
  AccessModel inBytes() {
    if (!hasOffset()) {
      Polynomial anywhere = Polynomial.variable(new AnySubscript(view.memref(), -1));
      return model(List.of(anywhere), 1, List.of(), false);
    }
    return model(
        List.of(requireNonNull(view.layout().byteOffset(subscripts))),
        view.layout().elementSize(),
        boundsOfAll(elements),
        isExact);
  }

  private AccessModel model(
      List<Polynomial> compared, long size, List<Polynomial> bounds, boolean isKnown) {
    List<Polynomial> facts = new ArrayList<>(ranges);
    facts.addAll(bounds);
    Assumption assumption = isKnown ? null : Assumption.of(Assumption.Kind.UNKNOWN_ELEMENTS);
    return new AccessModel(
        access, converter, converted(compared), size, converted(facts), assumption);
  }

  private List<Polynomial> converted(List<Polynomial> polynomials) {
    return Lists.map(polynomials, converter::of);
  }

  private List<Polynomial> boundsOfAll(List<Element> inBounds) {
    List<Polynomial> bounds = new ArrayList<>();
    inBounds.forEach(element -> bounds.addAll(boundsOf(element)));
    return bounds;
  }

  private List<Polynomial> boundsOf(Element element) {
    List<Polynomial> bounds = new ArrayList<>();
    for (int at = 0; at < element.subscripts().size() && !isViewOfPointer(); at++) {
      bounds.addAll(
          boundsOf(element.subscripts().get(at), element.view().layout().sizes().get(at)));
    }
    return bounds;
  }

  private static List<Polynomial> boundsOf(Polynomial subscript, Polynomial size) {
    return List.of(subscript, size.minus(subscript).plus(-1));
  }

  /** Returns true if the root is a view of a pointer, which may be indexed in both directions. */
  private boolean isViewOfPointer() {
    Operation cast = UnderlyingObjects.definingGepOrCast(view.root());
    return cast != null && !(cast.operand(0).type() instanceof MemRefType);
  }
}
