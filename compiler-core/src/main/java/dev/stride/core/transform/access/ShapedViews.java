package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.rewrite.expand.SCEVExpander;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the views with several dimensions that stand for a flat memref. Accesses of one nest with
 * one shape share theirs.
 */
final class ShapedViews {
  private static final int MAX_CHOICES = 4;

  private final SCEVExpander expander;
  private final Rewriter rewriter;
  private final Map<List<Object>, Value> known = new HashMap<>();

  ShapedViews(SCEVExpander expander, Rewriter rewriter) {
    this.expander = expander;
    this.rewriter = rewriter;
  }

  /**
   * Returns the type of the memrefs whose address a view has, if all of them have one static shape
   * of its elements.
   */
  static @Nullable MemRefType originalTypeOf(Value view) {
    MemRefType flat = MemRefType.of(view);
    MemRefType type = typeBehind(view, MAX_CHOICES);
    return (type != null
            && type.rank() > 1
            && type.layout() == null
            && Lists.all(type.shape(), size -> size > 0)
            && Type.same(type.element(), flat.element()))
        ? type
        : null;
  }

  private static @Nullable MemRefType typeBehind(Value address, int choices) {
    Operation op = address.definingOp();
    if (op == null) {
      return null;
    } else if (op.kind() == EnzymeDialect.MEMREF2POINTER) {
      return MemRefType.of(op.operand(0));
    } else if (op.kind() == EnzymeDialect.POINTER2MEMREF) {
      return typeBehind(op.operand(0), choices);
    }
    MemRefType first =
        (op.hasTrait(Trait.SELECT) && choices > 0) ? typeBehind(op.operand(1), choices - 1) : null;
    return (first != null && first.equals(typeBehind(op.operand(2), choices - 1))) ? first : null;
  }

  /**
   * Returns the memref, or the choice among memrefs, whose type {@link #originalTypeOf} has found.
   */
  Value originalOf(Operation access) {
    return behind(Accesses.address(access));
  }

  private Value behind(Value address) {
    Operation op = requireNonNull(address.definingOp());
    if (!op.hasTrait(Trait.SELECT)) {
      return op.kind() == EnzymeDialect.MEMREF2POINTER ? op.operand(0) : behind(op.operand(0));
    }
    if (!known.containsKey(List.of(op))) {
      Value whenTrue = behind(op.operand(1));
      Value whenFalse = behind(op.operand(2));
      known.put(
          List.of(op),
          OpBuilder.arith(rewriter).before(op).select(op.operand(0), whenTrue, whenFalse));
    }
    return requireNonNull(known.get(List.of(op)));
  }

  /** Returns true if the new view will end before row 0, although the old one need not. */
  static boolean needsFirstRow(Value memref, List<SCEV> sizes) {
    return isUnbounded(memref, MAX_CHOICES) && !staysViewOfPointer(memref, sizes);
  }

  private static boolean staysViewOfPointer(Value memref, List<SCEV> sizes) {
    return Values.definedBy(memref, EnzymeDialect.POINTER2MEMREF) != null
        && Lists.all(sizes, SCEV::isConstant);
  }

  /** Returns true if a memref may be a view of a pointer, whose size says nothing. */
  private static boolean isUnbounded(Value memref, int choices) {
    Operation op = memref.definingOp();
    if (MemRefType.of(memref).dynamicCount() == 0 || op == null) {
      return op == null
          && !UnderlyingObjects.isArgument(memref)
          && MemRefType.of(memref).dynamicCount() > 0;
    } else if (op.hasTrait(Trait.SELECT)
        || op.kind() == ViewOps.CAST
        || op.kind() == ViewOps.MEMORY_SPACE_CAST) {
      return choices == 0
          || op.operands().stream()
              .anyMatch(
                  each -> each.type() instanceof MemRefType && isUnbounded(each, choices - 1));
    }
    return op.kind() == EnzymeDialect.POINTER2MEMREF || !op.regions().isEmpty();
  }

  /**
   * Returns a view of the memref of an access, with the given sizes of all dimensions but the
   * outermost.
   */
  Value shaped(Operation access, List<SCEV> sizes) {
    Value memref = Accesses.address(access);
    Operation view = Values.definedBy(memref, EnzymeDialect.POINTER2MEMREF);
    Value source = view == null ? memref : view.operand(0);
    Operation place = placeFor(access, source, sizes);
    Value shaped =
        known.computeIfAbsent(
            List.of(source, memref.type(), sizes, place),
            key -> {
              OpBuilder builder = OpBuilder.arith(rewriter).before(place);
              List<Long> inner =
                  Lists.map(
                      sizes,
                      size ->
                          size.isConstant() ? size.number().longValueExact() : ShapedType.DYNAMIC);
              if (staysViewOfPointer(memref, sizes)) {
                return builder.create(
                    EnzymeDialect.POINTER2MEMREF,
                    MemRefType.of(memref).withShape(withFirst(ShapedType.DYNAMIC, inner), null),
                    source);
              }
              Value flat = view == null ? memref : builder.clone(view, List.of(source)).result();
              return reinterpret(
                  flat,
                  inner,
                  Lists.map(sizes, size -> expander.expandCodeFor(size, IndexType.INDEX, place)),
                  builder);
            });
    // Remarks of later passes call it by the name that was posted.
    ((LocalValue) shaped).setName(source instanceof LocalValue named ? named.name() : null);
    return shaped;
  }

  /** Returns the outermost operation around an access before which all that a view needs exists. */
  private Operation placeFor(Operation access, Value source, List<SCEV> sizes) {
    Operation place = access;
    for (Operation outer = access.parentOp();
        RegionFlow.of(outer) != null && Dominance.dominates(source, outer);
        outer = outer.parentOp()) {
      Operation candidate = outer;
      place = Lists.all(sizes, size -> expander.isSafeToExpandAt(size, candidate)) ? outer : place;
    }
    return place;
  }

  private static <T> List<T> withFirst(T first, List<T> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static Value reinterpret(
      Value flat, List<Long> inner, List<Value> innerValues, OpBuilder builder) {
    List<Long> strides = new ArrayList<>(List.of(1L));
    List<Value> strideValues =
        new ArrayList<>(List.of(builder.integer(IndexType.INDEX, BigInteger.ONE)));
    for (int at = inner.size() - 1; at >= 0; at--) {
      strideValues.add(
          0,
          strides.get(0) == 1
              ? innerValues.get(at)
              : builder.binary(IntegerOperator.MUL, innerValues.get(at), strideValues.get(0)));
      strides.add(0, StridedLayout.product(inner.get(at), strides.get(0)));
    }
    MemRefType type = MemRefType.of(flat);
    long length = type.shape().get(0);
    long rows =
        (length == ShapedType.DYNAMIC || strides.get(0) == ShapedType.DYNAMIC)
            ? ShapedType.DYNAMIC
            : -Math.floorDiv(-length, strides.get(0));
    OperationState cast = ViewOps.REINTERPRET_CAST.newState(builder.ir).operands(flat);
    Slices.OFFSETS.set(cast, List.of(0L), at -> flat);
    Slices.SIZES.set(
        cast,
        withFirst(rows, inner),
        at -> at == 0 ? rowsIn(flat, strideValues.get(0), builder) : innerValues.get(at - 1));
    Slices.STRIDES.set(cast, strides, strideValues::get);
    return builder.create(cast.result(type.withShape(withFirst(rows, inner), null))).result();
  }

  /** The last row may be partial. A row is empty only where no access runs. */
  private static Value rowsIn(Value flat, Value stride, OpBuilder builder) {
    if (isUnbounded(flat, MAX_CHOICES)) {
      return builder.integer(IndexType.INDEX, BigInteger.valueOf(Long.MAX_VALUE));
    }
    Value length =
        builder.create(
            ShapeOps.DIM, IndexType.INDEX, flat, builder.integer(IndexType.INDEX, BigInteger.ZERO));
    Value divisor =
        builder.minMax(true, true, stride, builder.integer(IndexType.INDEX, BigInteger.ONE));
    return builder.binary(
        IntegerOperator.UDIV,
        builder.binary(
            IntegerOperator.ADD,
            length,
            builder.binary(
                IntegerOperator.SUB, divisor, builder.integer(IndexType.INDEX, BigInteger.ONE))),
        divisor);
  }
}
