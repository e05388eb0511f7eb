package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.ViewAccesses;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Groups the accesses of a region into arrays. Views of one buffer become one array where they have
 * subscripts in a common memref, so that their dependences are exact and need no check.
 */
final class ArrayBuilder {
  private static final int MAX_MEMREFS = 256;

  /** An access as one to an invariant memref. */
  private record Placement(ComposedView view, List<AffineValue> indices) {}

  /**
   * An access, with its placement in each memref that can serve as its array, the nearest first.
   */
  private record Candidates(RegionReader.Access access, Map<Value, Placement> placements) {}

  private final RegionReader reader;
  private final DetectionContext context;
  private final Map<Value, Value> leaders = new LinkedHashMap<>();
  final List<MemRefArray> arrays = new ArrayList<>();

  ArrayBuilder(RegionReader reader, DetectionContext context) {
    this.reader = reader;
    this.context = context;
    Map<Value, List<Candidates>> byBuffer = new LinkedHashMap<>();
    for (Statement statement : reader.statements) {
      for (RegionReader.Access access : statement.accesses()) {
        ComposedView view = context.views().of(Accesses.address(access.op()));
        byBuffer
            .computeIfAbsent(leaderOf(view.root(), access.op()), key -> new ArrayList<>())
            .add(place(access, view));
      }
    }
    byBuffer.values().forEach(this::group);
  }

  /** Returns the first memref that is known to be the same as this one. */
  private Value leaderOf(Value memref, Operation access) {
    if (!leaders.containsKey(memref)) {
      context.budget().tick(leaders.size());
      if (leaders.size() == MAX_MEMREFS) {
        throw new RejectReason(
            RejectReason.Reason.TOO_COMPLEX, access, "it has over %s memrefs", MAX_MEMREFS);
      }
      leaders.put(
          memref,
          leaders.values().stream()
              .filter(each -> UnderlyingObjects.isSameView(each, memref))
              .findFirst()
              .orElse(memref));
    }
    return requireNonNull(leaders.get(memref));
  }

  private Candidates place(RegionReader.Access access, ComposedView view) {
    Operation op = access.op();
    List<ComposedView.Element> elements =
        view.trace(access.subscripts()).stream()
            .filter(each -> reader.values.isInvariant(each.view().memref()))
            .toList();
    if (elements.isEmpty()) {
      throw new RejectReason(
          RejectReason.Reason.VARIANT_BASE_POINTER,
          op,
          "the memref of this %s changes in the region, and is no subscripted view of one that does not",
          op);
    }
    Map<Value, Placement> placements = new LinkedHashMap<>();
    for (ComposedView.Element element : elements) {
      List<AffineValue> indices =
          element.subscripts().stream()
              .map(reader.affinator::ofView)
              .filter(Objects::nonNull)
              .toList();
      if (indices.size() == element.subscripts().size()
          && isUsable(indices)
          && hasKnownLayout(element.view(), op)) {
        placements.putIfAbsent(
            leaderOf(element.view().memref(), op), new Placement(element.view(), indices));
      }
    }
    if (placements.isEmpty()) {
      throw hasKnownLayout(elements.get(0).view(), op)
          ? new RejectReason(
              RejectReason.Reason.NON_AFFINE_ACCESS,
              op,
              "the subscripts of this %s in %s are not affine",
              op,
              elements.get(0).view().memref())
          : new RejectReason(
              RejectReason.Reason.UNSUPPORTED_TYPE,
              op,
              "%s has no strided layout of aligned numbers",
              view.memref());
    }
    return new Candidates(access, placements);
  }

  /** A lone subscript may have symbolic strides, since it is delinearized. */
  private static boolean isUsable(List<AffineValue> indices) {
    return indices.size() == 1
        ? RangeFinder.canBound(indices.get(0).polynomial())
        : Lists.all(indices, each -> QuasiAffine.isAffine(each.polynomial()));
  }

  private static boolean hasKnownLayout(ComposedView view, Operation access) {
    Type element = MemRefType.of(view.memref()).element();
    long bytes = view.layout().elementSize();
    long alignment = ViewAccesses.statedAlignment(access);
    return view.layout().strides() != null
        && (bytes > 1 || (element instanceof IntegerType integer && integer.width() <= Byte.SIZE))
        && (alignment == 0 || alignment >= bytes);
  }

  /** Makes one array of the accesses to a buffer if it can, and else one for each of its views. */
  private void group(List<Candidates> accesses) {
    boolean isWritten = accesses.stream().anyMatch(each -> Accesses.isStore(each.access.op()));
    Value common = commonMemRef(accesses, isWritten);
    if (common != null) {
      add(common, accesses);
      return;
    }
    Map<Value, List<Candidates>> byView = new LinkedHashMap<>();
    for (Candidates each : accesses) {
      Operation op = each.access.op();
      Value own = commonMemRef(List.of(each), Accesses.isStore(op));
      if (own == null) {
        throw new RejectReason(
            RejectReason.Reason.ALIAS,
            op,
            "different subscripts of %s may be the same element",
            Accesses.address(op));
      }
      byView.computeIfAbsent(own, key -> new ArrayList<>()).add(each);
    }
    byView.forEach(this::add);
  }

  private static @Nullable Value commonMemRef(List<Candidates> accesses, boolean isWritten) {
    return accesses.get(0).placements.entrySet().stream()
        .filter(each -> !isWritten || each.getValue().view.isInjective())
        .map(Map.Entry::getKey)
        .filter(memref -> Lists.all(accesses, each -> each.placements.containsKey(memref)))
        .findFirst()
        .orElse(null);
  }

  private void add(Value memref, List<Candidates> accesses) {
    Map<Operation, List<Polynomial>> indices = new LinkedHashMap<>();
    for (Candidates each : accesses) {
      List<AffineValue> own = requireNonNull(each.placements.get(memref)).indices;
      own.forEach(
          index -> reader.assume(index.assumptions(), each.access.op(), each.access.scope()));
      indices.put(each.access.op(), Lists.map(own, AffineValue::polynomial));
    }
    ComposedView view = requireNonNull(accesses.get(0).placements.get(memref)).view;
    arrays.add(new MemRefArray(view, indices, dynamicLastStride(view)));
  }

  /** Bufferization gives each argument dynamic strides, of which the last is nearly always 1. */
  private static @Nullable DescriptorField dynamicLastStride(ComposedView view) {
    List<Polynomial> strides = requireNonNull(view.layout().strides());
    DescriptorField last =
        new DescriptorField(
            view.root(),
            DescriptorField.Part.STRIDE,
            MemRefType.of(view.root()).shape().size() - 1);
    return (!strides.isEmpty() && strides.get(strides.size() - 1).equals(Polynomial.variable(last)))
        ? last
        : null;
  }

  /**
   * Translates a polynomial of an array's layout. Its variables are parameters as they are, so
   * nothing wraps.
   */
  Polynomial ofLayout(Polynomial number, MemRefArray array) {
    return number.substitute(
        variable -> {
          Polynomial known =
              variable instanceof DescriptorField field
                  ? (field.equals(array.unitStride())
                      ? Polynomial.of(1)
                      : reader.parameters.of(field))
                  : variable instanceof Value value
                      ? reader.parameters.of(value)
                      : Polynomial.variable(variable);
          if (known == null) {
            throw new RejectReason(
                RejectReason.Reason.UNDEF_BASE_POINTER,
                array.firstAccess(),
                "the layout of %s may be poison",
                array.memref());
          }
          return known;
        });
  }

  /**
   * Returns the bytes from the aligned pointer of an array's buffer to the element of an access.
   */
  Polynomial offsetOf(Operation access, MemRefArray array) {
    return ofLayout(
        requireNonNull(
            array.view().layout().byteOffset(requireNonNull(array.indices().get(access)))),
        array);
  }

  /** Returns the shape of an array, with a footprint for each access in their order. */
  ArrayShape shapeOf(MemRefArray array) {
    List<Polynomial> sizes = array.view().layout().sizes();
    BigInteger unit = sizes.size() == 1 ? array.elementBytes() : BigInteger.ONE;
    List<ArrayShape.Footprint> footprints = new ArrayList<>();
    array
        .indices()
        .forEach(
            (op, indices) ->
                footprints.add(
                    new ArrayShape.Footprint(
                        reader.originOf(op),
                        Lists.map(
                            indices,
                            index -> new Subscript(index.times(unit), Polynomial.of(unit))))));
    if (sizes.size() != 1) {
      return new ArrayShape(
          array.elementBytes(),
          sizes.stream().skip(1).map(size -> ofLayout(size, array)).toList(),
          footprints);
    }
    ArrayShape inferred = ArrayShape.infer(footprints);
    if (inferred == null && array.isWritten()) {
      throw new RejectReason(
          RejectReason.Reason.NON_AFFINE_ACCESS,
          array.firstAccess(),
          "no shape of %s makes all its accesses affine",
          array.memref());
    }
    // What is only read has no dependences, so its range is all that matters.
    return inferred != null ? inferred : new ArrayShape(BigInteger.ONE, List.of(), footprints);
  }
}
