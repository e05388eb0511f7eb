package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the operations that query, collapse or expand the shape of a memref. */
public final class ShapeOps {
  private static final String GROUPS = "reassociation";
  public static final DynamicIndexList OUTPUT_SHAPE =
      new DynamicIndexList("output_shape", "static_output_shape", '[', ']');

  public static final DeclaredOp DIM =
      new ViewMappings.DimOp(
          Declaration.of("memref.dim")
              .operand(
                  "source",
                  TypeConstraint.memRefThat(
                      "a memref with dimensions", type -> !type.isRanked() || type.rank() > 0))
              .operand("index", TypeConstraint.INDEX)
              .result("result", TypeConstraint.INDEX)
              .format("$attributes $source, $index : type($source)")
              .resultNames("dim")
              .effects(Effect.NONE)
              .speculatableIf(op -> DimOps.dimensionOf(op) >= 0)
              .folder(ShapeOps::foldDim)
              .semantics(ViewSemantics::dimension));

  public static final DeclaredOp STRIDED_METADATA =
      new ViewMappings.MetadataOp(
          Declaration.of("memref.extract_strided_metadata")
              .operand(
                  "source",
                  TypeConstraint.memRefThat(
                      "a strided memref", type -> StridedLayout.of(type) != null))
              .variadicResult("results", TypeConstraint.ANY)
              .format(" $source : type($source) -> type($results)$attributes")
              .resultNames(ShapeOps::metadataNames)
              .verifier(ShapeOps::checkMetadata)
              .semantics(ViewSemantics::metadata)
              .viewLike(op -> View.ARBITRARY)
              .pure());

  private static final DeclaredOp COLLAPSE =
      new ViewOp(
          ViewMappings::collapse,
          reassociating("collapse_shape", "")
              .semantics(ViewSemantics::collapse)
              .verifier(op -> checkGroups(op, op.operand(0), op.result())));
  private static final DeclaredOp EXPAND =
      new ViewOp(
          ViewMappings::expand,
          reassociating("expand_shape", " output_shape $output_shape")
              .with(OUTPUT_SHAPE::declare)
              .semantics(ViewSemantics::expand)
              .verifier(op -> checkGroups(op, op.result(), op.operand(0)))
              .verifyThat(
                  op ->
                      ShapedType.areCompatible(
                          OUTPUT_SHAPE.numbers(op), MemRefType.of(op.result()).shape()),
                  "needs the shape of its result as 'output_shape'"));

  static final List<DeclaredOp> ALL =
      List.of(
          DIM,
          STRIDED_METADATA,
          COLLAPSE,
          EXPAND,
          Declaration.of("memref.rank")
              .semantics(ViewSemantics::rank)
              .operand("source", TypeConstraint.ANY_MEMREF)
              .result("result", TypeConstraint.INDEX)
              .format(" $source$attributes : type($source)")
              .pure()
              .folder(DimOps::foldRank)
              .build(),
          Declaration.of("memref.extract_aligned_pointer_as_index")
              .operand("source", TypeConstraint.ANY_MEMREF)
              .result("result", TypeConstraint.INDEX)
              .format(" $source : type($source) -> type($result)$attributes")
              .resultNames("intptr")
              .semantics(ViewSemantics::address)
              .pure()
              .build());

  private ShapeOps() {}

  private static @Nullable Value foldDim(Operation op, Context context) {
    return DimOps.foldDim(op, context, ShapeOps::size, ViewOps.CAST);
  }

  /** Returns the size of a dimension from the memref's type or its defining op, or else null. */
  public static @Nullable Value size(Value memref, int dimension, Context context) {
    List<Long> shape = MemRefType.of(memref).shape();
    Operation definition = memref.definingOp();
    OpKind kind = definition == null ? null : definition.kind();
    if (shape.get(dimension) != ShapedType.DYNAMIC) {
      return context.integer(IndexType.INDEX, shape.get(dimension));
    } else if (definition == null) {
      return null;
    } else if (kind == ViewOps.REINTERPRET_CAST) {
      return Slices.SIZES.values(definition, context).get(dimension);
    }
    boolean listsDynamicSizes =
        kind == AllocationOps.ALLOC
            || kind == AllocationOps.ALLOCA
            || kind == ViewOps.VIEW
            || kind == ViewOps.SUBVIEW;
    return listsDynamicSizes
        ? Ops.values(definition, "sizes")
            .get(Collections.frequency(shape.subList(0, dimension), ShapedType.DYNAMIC))
        : null;
  }

  private static List<String> metadataNames(Operation op) {
    List<String> names = new ArrayList<>(List.of("base_buffer", "offset"));
    int rank = MemRefType.of(op.operand(0)).rank();
    for (int index = 0; index < 2 * rank; index++) {
      names.add(index == 0 ? "sizes" : index == rank ? "strides" : "");
    }
    return names;
  }

  private static void checkMetadata(Operation op) {
    MemRefType source = MemRefType.of(op.operand(0));
    List<Type> types = new ArrayList<>(List.of(source.withShape(List.of(), null)));
    types.addAll(Collections.nCopies(1 + 2 * source.rank(), IndexType.INDEX));
    Values.requireTypes(op, "results", op.results(), "parts of its source", types);
  }

  private static Declaration reassociating(String name, String middle) {
    return Declaration.of("memref." + name)
        .operand("source", TypeConstraint.MEMREF)
        .result("result", TypeConstraint.MEMREF)
        .attr(GROUPS, AttrConstraints.arrayOf(AttrConstraints.arrayOf(AttrConstraints.I64)))
        .format(
            " $source $reassociation" + middle + "$attributes : type($source) into type($result)")
        .with(ViewOps::keepsElementsAndSpace)
        .resultNames(name)
        .viewLike(op -> View.INJECTIVE)
        .pure()
        .folder(ViewOps::foldSameType)
        .folder(ShapeOps::foldRoundTrip);
  }

  /** Returns the finer dimensions for each coarser one, of a memref or a tensor. */
  public static List<List<Long>> groups(Operation op) {
    return Ops.elements(op, GROUPS).stream().map(Ops::numbers).toList();
  }

  public static void checkGroups(Operation op, Value expanded, Value collapsed) {
    List<Long> expandedShape = ((ShapedType) expanded.type()).shape();
    List<Long> collapsedShape = ((ShapedType) collapsed.type()).shape();
    List<List<Long>> groups = groups(op);
    List<Long> all = groups.stream().flatMap(List::stream).toList();
    boolean covers =
        collapsedShape.isEmpty()
            ? Collections.frequency(expandedShape, 1L) == expandedShape.size()
            : all.size() == expandedShape.size()
                && IntStream.range(0, all.size()).allMatch(at -> all.get(at) == at);
    Ops.require(
        op,
        groups.size() == collapsedShape.size() && !groups.contains(List.of()) && covers,
        "the groups of %s must list the finer dimensions in order, one group for each coarser one");
    for (int index = 0; index < groups.size(); index++) {
      List<Long> sizes =
          groups.get(index).stream().map(at -> expandedShape.get(at.intValue())).toList();
      long size =
          sizes.contains(ShapedType.DYNAMIC)
              ? ShapedType.DYNAMIC
              : sizes.stream().reduce(1L, StridedLayout::product);
      if (size != collapsedShape.get(index)) {
        String format =
            "the sizes in group %s of %s do not multiply to the size that they stand for";
        throw VerifierException.ofType(op, format, index, op);
      }
    }
  }

  /** Folds a collapse and expand that cancel. With two dynamic sizes, they might not. */
  private static @Nullable Value foldRoundTrip(Operation op, Context unused) {
    Operation first = Values.definedBy(op.operand(0), op.kind() == EXPAND ? COLLAPSE : EXPAND);
    return first != null
            && first.operand(0).type().equals(op.result().type())
            && MemRefType.of(op.result()).dynamicCount() <= 1
        ? first.operand(0)
        : null;
  }
}
