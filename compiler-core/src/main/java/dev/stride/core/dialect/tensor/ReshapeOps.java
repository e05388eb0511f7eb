package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.DimOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the operations that query the shape of a tensor, or give it another type or shape. */
public final class ReshapeOps {
  private static final String TYPES = "$attributes : type($source) to type($result)";

  public static final DeclaredOp CAST =
      conversion("cast", Tensors.ANY)
          .resultNames("cast")
          .with(Tensors::keepsElements)
          .folder(ReshapeOps::foldCastOfCast)
          .build();

  public static final DeclaredOp BITCAST =
      conversion(
              "bitcast", Tensors.that("a tensor of numbers", type -> widthOf(type.element()) >= 0))
          .verifyThat(
              op -> widthOf(op.operand(0).type().scalar()) == widthOf(op.result().type().scalar()),
              "must keep the width of the elements")
          .build();

  public static final DeclaredOp DIM =
      Declaration.of("tensor.dim")
          .operand(
              "source",
              Tensors.that("a tensor with dimensions", type -> !type.isRanked() || type.rank() > 0))
          .operand("index", TypeConstraint.INDEX)
          .result("result", TypeConstraint.INDEX)
          .format("$attributes $source, $index : type($source)")
          .resultNames("dim")
          .effects(Effect.NONE)
          .speculatableIf(op -> DimOps.dimensionOf(op) >= 0)
          .folder(ReshapeOps::foldDim)
          .semantics(TensorSemantics::dimension)
          .build();

  public static final DeclaredOp COLLAPSE =
      reassociating("collapse_shape", "")
          .resultNames("collapsed")
          .verifier(op -> ShapeOps.checkGroups(op, op.operand(0), op.result()))
          .pure()
          .semantics(TensorSemantics::collapse)
          .build();

  public static final DeclaredOp EXPAND =
      reassociating("expand_shape", " output_shape $output_shape")
          .with(ShapeOps.OUTPUT_SHAPE::declare)
          .resultNames("expanded")
          .verifier(op -> ShapeOps.checkGroups(op, op.result(), op.operand(0)))
          .verifyThat(
              op ->
                  ShapedType.areCompatible(
                      ShapeOps.OUTPUT_SHAPE.numbers(op), Tensors.shapeOf(op.result())),
              "needs the shape of its result as 'output_shape'")
          .pure()
          .semantics(TensorSemantics::expand)
          .build();

  public static final DeclaredOp RESHAPE =
      Declaration.of("tensor.reshape")
          .operand("source", Tensors.ANY)
          .operand(
              "shape",
              Tensors.that(
                  "a row of integers",
                  type ->
                      type.rank() == 1
                          && TypeConstraint.INTEGER_OR_INDEX.test().test(type.element())))
          .result("result", Tensors.ANY)
          .format(" $source($shape)$attributes : $signature")
          .resultNames("reshape")
          .with(Tensors::keepsElements)
          .verifier(ReshapeOps::checkReshape)
          .pure()
          .folder(ReshapeOps::foldConstant)
          .folder(ReshapeOps::foldReshape)
          .semantics(TensorSemantics::reshape)
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          CAST,
          BITCAST,
          DIM,
          COLLAPSE,
          EXPAND,
          RESHAPE,
          Declaration.of("tensor.rank")
              .operand("source", Tensors.ANY)
              .result("result", TypeConstraint.INDEX)
              .format(" $source$attributes : type($source)")
              .resultNames("rank")
              .pure()
              .folder(DimOps::foldRank)
              .semantics(TensorSemantics::rank)
              .build());

  private ReshapeOps() {}

  private static Declaration conversion(String name, TypeConstraint tensor) {
    return Declaration.of("tensor." + name)
        .operand("source", tensor)
        .result("result", tensor)
        .format(" $source" + TYPES)
        .verifyThat(
            op -> Tensors.typeOf(op.operand(0)).hasShapeCompatibleWith(Tensors.typeOf(op.result())),
            "needs two types that may have the same shape")
        .pure()
        .folder(Tensors::foldSameType)
        .semantics(TensorSemantics::cast);
  }

  private static int widthOf(Type type) {
    return type instanceof FloatType floating
        ? floating.width()
        : type instanceof IntegralType integer && type != IndexType.INDEX ? integer.width() : -1;
  }

  private static Declaration reassociating(String name, String middle) {
    return Declaration.of("tensor." + name)
        .operand("source", Tensors.RANKED)
        .result("result", Tensors.RANKED)
        .attr(
            "reassociation", AttrConstraints.arrayOf(AttrConstraints.arrayOf(AttrConstraints.I64)))
        .format(
            " $source $reassociation" + middle + "$attributes : type($source) into type($result)")
        .with(Tensors::keepsElements)
        .folder(Tensors::foldSameType)
        .folder(ReshapeOps::foldRoundTrip)
        .folder(ReshapeOps::foldConstant);
  }

  /** Returns the sizes that the groups of a collapse or an expansion make of the finer ones. */
  public static List<Long> collapsedShape(Operation op, List<Long> fine) {
    List<Long> coarse = new ArrayList<>();
    for (List<Long> group : ShapeOps.groups(op)) {
      List<Long> sizes = Lists.map(group, at -> fine.get(at.intValue()));
      coarse.add(
          sizes.contains(ShapedType.DYNAMIC)
              ? ShapedType.DYNAMIC
              : sizes.stream().reduce(1L, StridedLayout::product));
    }
    return coarse;
  }

  private static void checkReshape(Operation op) {
    TensorType source = Tensors.typeOf(op.operand(0));
    TensorType result = Tensors.typeOf(op.result());
    Ops.require(
        op,
        !result.isRanked() || Tensors.shapeOf(op.operand(1)).get(0) == result.rank(),
        "the shape of %s must have one element for each dimension of its result");
    Ops.require(op, mayHaveEqualCounts(source, result), "%s must keep the number of elements");
  }

  private static boolean mayHaveEqualCounts(TensorType left, TensorType right) {
    return !left.isStatic() || !right.isStatic() || left.elementCount() == right.elementCount();
  }

  private static @Nullable Value foldDim(Operation op, Context context) {
    return DimOps.foldDim(op, context, ReshapeOps::size, CAST);
  }

  /** Returns the size of a dimension from the tensor's type or its defining op, or else null. */
  private static @Nullable Value size(Value tensor, int dimension, Context context) {
    List<Long> shape = Tensors.shapeOf(tensor);
    Operation source = tensor.definingOp();
    if (shape.get(dimension) != ShapedType.DYNAMIC) {
      return context.integer(IndexType.INDEX, shape.get(dimension));
    } else if (source == null) {
      return null;
    } else if (source.kind() == EXPAND) {
      return ShapeOps.OUTPUT_SHAPE.values(source, context).get(dimension);
    }
    boolean listsDynamicSizes =
        List.of(CreationOps.EMPTY, CreationOps.SPLAT, CreationOps.GENERATE, SliceOps.EXTRACT)
            .contains(source.kind());
    return listsDynamicSizes
        ? Ops.values(source, "sizes")
            .get(Collections.frequency(shape.subList(0, dimension), ShapedType.DYNAMIC))
        : null;
  }

  /** Joins two casts, unless the type between them knows a size that neither other one does. */
  private static @Nullable Value foldCastOfCast(Operation op, Context unused) {
    Operation first = Values.definedBy(op.operand(0), CAST);
    if (first == null || first == op) {
      return null;
    }
    TensorType source = Tensors.typeOf(first.operand(0));
    TensorType middle = Tensors.typeOf(op.operand(0));
    TensorType result = Tensors.typeOf(op.result());
    boolean addsNothing =
        !middle.isRanked()
            || Tensors.isAtLeastAsStatic(source, middle)
            || Tensors.isAtLeastAsStatic(result, middle);
    if (!addsNothing || !source.hasShapeCompatibleWith(result)) {
      return null;
    }
    op.setOperand(0, first.operand(0));
    return op.result();
  }

  /** Folds a collapse and an expansion that cancel. With two dynamic sizes, they might not. */
  private static @Nullable Value foldRoundTrip(Operation op, Context unused) {
    Operation first = Values.definedBy(op.operand(0), op.kind() == EXPAND ? COLLAPSE : EXPAND);
    return first != null
            && first.operand(0).type().equals(op.result().type())
            && (Tensors.typeOf(op.result()).dynamicCount() <= 1
                || (op.kind() == COLLAPSE && ShapeOps.groups(op).equals(ShapeOps.groups(first))))
        ? first.operand(0)
        : null;
  }

  /** Gives a constant another shape. The two share their numbers. */
  private static @Nullable Value foldConstant(Operation op, Context context) {
    DenseElements dense = Tensors.numbersOf(op.operand(0));
    Type type = op.result().type();
    return dense != null && Tensors.canBeConstant(type)
        ? context.constant(new DenseElements(type, dense.numbers()))
        : null;
  }

  private static @Nullable Value foldReshape(Operation op, Context context) {
    Operation first = Values.definedBy(op.operand(0), RESHAPE);
    TensorType result = Tensors.typeOf(op.result());
    if (first != null
        && first != op
        && mayHaveEqualCounts(Tensors.typeOf(first.operand(0)), result)) {
      op.setOperand(0, first.operand(0));
      return op.result();
    }
    return result.isRanked() && result.dynamicCount() <= 1
        ? Tensors.foldSameType(op, context)
        : null;
  }
}
