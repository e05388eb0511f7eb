package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RecursiveEffects;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the operations that make a tensor from sizes, scalars, or whole other tensors. */
public final class CreationOps {
  public static final DynamicIndexList LOW = new DynamicIndexList("low", "static_low", '[', ']');
  public static final DynamicIndexList HIGH = new DynamicIndexList("high", "static_high", '[', ']');

  private static final DeclaredOp YIELD =
      OpFamilies.yieldingOne("tensor.yield").hasParent("tensor.generate", "tensor.pad").build();

  public static final DeclaredOp EMPTY =
      Declaration.of("tensor.empty")
          .with(Tensors::withDynamicSizes)
          .result("result", Tensors.RANKED)
          .format("($sizes)$attributes : type($result)")
          .pure()
          .semantics(TensorSemantics::empty)
          .build();

  public static final DeclaredOp SPLAT =
      Declaration.of("tensor.splat")
          .operand("input", TypeConstraint.elementOf("result"))
          .with(Tensors::withDynamicSizes)
          .result("result", Tensors.RANKED)
          .format(" $input`[$sizes]`$attributes : type($result)")
          .resultNames("splat")
          .pure()
          .folder(
              (op, context) ->
                  Tensors.splat(op.operand(0).constantValue(), op.result().type(), context))
          .semantics(TensorSemantics::splat)
          .build();

  public static final DeclaredOp FROM_ELEMENTS =
      Declaration.of("tensor.from_elements")
          .variadicOperand("elements", TypeConstraint.elementOf("result"))
          .result("result", Tensors.that("a tensor of static shape", TensorType::isStatic))
          .format(" $elements$attributes : type($result)")
          .resultNames("from_elements")
          .verifyThat(
              op -> op.numOperands() == Tensors.typeOf(op.result()).elementCount(),
              "needs one operand for each element")
          .pure()
          .folder(CreationOps::foldFromElements)
          .semantics(TensorSemantics::fromElements)
          .build();

  public static final DeclaredOp GENERATE =
      Declaration.of("tensor.generate")
          .with(Tensors::withDynamicSizes)
          .with(CreationOps::withElementRegion)
          .format(" $sizes $body$attributes : type($result)")
          .resultNames("generated")
          .semantics(TensorSemantics::generate)
          .build();

  public static final DeclaredOp PAD =
      Declaration.of("tensor.pad")
          .operand("source", Tensors.RANKED)
          .with(LOW::declare)
          .with(HIGH::declare)
          .unitAttr("nofold")
          .with(CreationOps::withElementRegion)
          .format(
              " $source` nofold$nofold` low$low high$high $body$attributes : type($source) to type($result)")
          .resultNames("padded")
          .with(Tensors::keepsElements)
          .verifier(CreationOps::checkPad)
          .speculatableIf(
              op ->
                  Tensors.hasStaticShapes(op)
                      && op.numOperands() == 1
                      && RecursiveEffects.areSpeculatable(op))
          .folder(CreationOps::foldPad)
          .semantics(TensorSemantics::pad)
          .build();

  public static final DeclaredOp CONCAT =
      Declaration.of("tensor.concat")
          .variadicOperand("inputs", Tensors.RANKED)
          .result("result", Tensors.RANKED)
          .attr("dim", AttrConstraints.I64)
          .format(" dim($dim) $inputs$attributes : $signature")
          .resultNames("concat")
          .verifier(CreationOps::checkConcat)
          .effects(Effect.NONE)
          .speculatableIf(Tensors::hasStaticShapes)
          .folder((op, context) -> op.numOperands() == 1 ? Tensors.foldSameType(op, context) : null)
          .semantics(TensorSemantics::concat)
          .build();

  static final List<DeclaredOp> ALL =
      List.of(YIELD, EMPTY, SPLAT, FROM_ELEMENTS, GENERATE, PAD, CONCAT);

  private CreationOps() {}

  /** Declares a result, and a region that yields its element at the subscripts that it takes. */
  private static Declaration withElementRegion(Declaration declaration) {
    return declaration
        .result("result", Tensors.RANKED)
        .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WHOLE)
        .implicitTerminator(YIELD)
        .recursiveEffects()
        .verifier(
            op -> {
              TensorType type = Tensors.typeOf(op.result());
              List<Type> indices = Collections.nCopies(type.rank(), IndexType.INDEX);
              Ops.requireArguments(op, "body's arguments", op.body(), "dimensions", indices);
              Values.requireTypes(
                  op,
                  "yielded values",
                  Ops.yielded(op.body()),
                  "elements",
                  List.of(type.element()));
            });
  }

  private static @Nullable Value foldFromElements(Operation op, Context context) {
    List<TypedAttribute> numbers = new ArrayList<>();
    for (Value element : op.operands()) {
      TypedAttribute number = element.constantValue();
      if (!(number instanceof IntegerAttribute || number instanceof FloatAttribute)) {
        return null;
      }
      numbers.add(number);
    }
    Type type = op.result().type();
    return Tensors.canBeConstant(type) ? context.constant(DenseElements.of(type, numbers)) : null;
  }

  /** Returns the sizes that padding gives, as far as the numbers tell them. */
  public static List<Long> paddedShape(List<Long> shape, List<Long> low, List<Long> high) {
    return Lists.tabulate(
        shape.size(),
        at -> StridedLayout.sum(StridedLayout.sum(shape.get(at), low.get(at)), high.get(at)));
  }

  private static void checkPad(Operation op) {
    List<Long> source = Tensors.shapeOf(op.operand(0));
    Ops.require(
        op,
        LOW.numbers(op).size() == source.size() && HIGH.numbers(op).size() == source.size(),
        "%s needs a low and a high padding for each dimension");
    List<Long> expected = paddedShape(source, LOW.numbers(op), HIGH.numbers(op));
    if (!Slices.describes(expected, Tensors.shapeOf(op.result()))) {
      throw VerifierException.ofType(
          op, "the padding of %s does not give the shape of %s", op, op.result().type());
    }
  }

  private static @Nullable Value foldPad(Operation op, Context context) {
    boolean addsNothing =
        Stream.of(LOW, HIGH)
            .flatMap(list -> list.knownNumbers(op, 0).stream())
            .allMatch(count -> count == 0);
    return addsNothing && !Ops.has(op, "nofold") ? Tensors.foldSameType(op, context) : null;
  }

  /** Returns the sizes that a concatenation of these shapes has, or null if they do not fit. */
  public static @Nullable List<Long> concatenatedShape(List<List<Long>> shapes, long dimension) {
    List<Long> joined = new ArrayList<>(shapes.get(0));
    for (List<Long> shape : shapes.subList(1, shapes.size())) {
      for (int at = 0; at < joined.size(); at++) {
        if (at == dimension) {
          joined.set(at, StridedLayout.sum(joined.get(at), shape.get(at)));
        } else if (ShapedType.areCompatible(joined.get(at), shape.get(at))) {
          joined.set(at, Math.max(joined.get(at), shape.get(at)));
        } else {
          return null;
        }
      }
    }
    return joined;
  }

  private static void checkConcat(Operation op) {
    TensorType result = Tensors.typeOf(op.result());
    List<TensorType> inputs = Lists.map(op.operands(), Tensors::typeOf);
    long dimension = Ops.number(op, "dim");
    Ops.require(op, !inputs.isEmpty(), "%s needs an operand");
    Ops.require(
        op,
        Lists.all(
            inputs,
            each -> each.rank() == result.rank() && each.element().equals(result.element())),
        "the operands of %s must have the rank and the elements of its result");
    Ops.require(op, dimension >= 0 && dimension < result.rank(), "%s has no such dimension");
    List<Long> shape = concatenatedShape(Lists.map(inputs, TensorType::shape), dimension);
    Ops.require(
        op,
        shape != null && ShapedType.areCompatible(shape, result.shape()),
        "the sizes of the operands of %s do not give those of its result");
  }
}
