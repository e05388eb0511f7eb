package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Registers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Declares the operations that stand for several structured ones: softmax and Winograd's steps. */
final class AggregateOps {
  private static final String OPERANDS =
      " ins($input : type($input)) outs($output : type($output))";

  /** The variants F(m, r), which compute m outputs of a filter of size r. */
  private static final EnumInfo FMR = EnumInfo.of("linalg.fmr", "F_2_3 F_4_3 F_2_5");

  private static final TypeConstraint SHAPED =
      TypeConstraint.of(
          "a ranked tensor or memref",
          type -> Tensors.isTensorOrMemRef(type) && ((ShapedType) type).isRanked());

  static final List<DeclaredOp> ALL =
      List.of(
          Declaration.of("linalg.softmax")
              .operand("input", SHAPED)
              .operand("output", SHAPED)
              .optionalResult("result", TypeConstraint.sameAs("output"))
              .attr("dimension", AttrConstraints.I64)
              .format("$attributes dimension($dimension)" + OPERANDS + "` -> type($result)`")
              .verifier(AggregateOps::checkSoftmax)
              .effects(op -> StructuredOp.hasBuffers(op) ? Effect.READ | Effect.WRITE : Effect.NONE)
              .semantics(AggregateOps::softmax)
              .build(),
          winograd("filter", 4, 4, AggregateOps::transformedFilter),
          winograd("input", 4, 6, AggregateOps::transformedInput),
          winograd("output", 6, 4, AggregateOps::transformedOutput));

  /** Gives the shape of a step's output from that of its input, or null if the input is wrong. */
  @FunctionalInterface
  private interface Shaper {
    @Nullable List<Long> of(List<Long> input, long m, long r);
  }

  private AggregateOps() {}

  private static void checkSoftmax(Operation op) {
    List<Long> shape = Tensors.shapeOf(op.operand(0));
    long dimension = Ops.number(op, "dimension");
    Ops.require(
        op,
        ShapedType.areCompatible(shape, Tensors.shapeOf(op.operand(1))),
        "the input and the output of %s must have one shape");
    Ops.require(op, dimension >= 0 && dimension < shape.size(), "%s has no such dimension");
    Ops.require(
        op,
        (op.numResults() == 1) == (op.operand(1).type() instanceof TensorType),
        "%s has a result if, and only if, its output is a tensor");
  }

  private static void softmax(Operation op, Assembler code) {
    ValueLayout element = code.layout(Tensors.elementOf(op.operand(0).type()));
    if (!(element.type() instanceof FloatType type
        && type.equals(Tensors.elementOf(op.operand(1).type())))) {
      throw Assembler.unsupported(op);
    }
    int dimension = (int) Ops.number(op, "dimension");
    Registers results = code.registers(op.results());
    code.act(
        op.operands(),
        (frame, in) -> {
          Machine machine = frame.machine();
          ShapedOperand input = ShapedOperand.of(op.operand(0).type(), in[0], element, machine);
          ShapedOperand output = ShapedOperand.of(op.operand(1).type(), in[1], element, machine);
          List<Long> rows = new ArrayList<>(input.shape());
          long length = rows.set(dimension, 1L);
          for (int row = 0, count = TensorValue.count(rows); row < count; row++) {
            long[] at = TensorValue.subscripts(rows, row);
            machine.meter().spend(1 + length);
            machine.meter().requireRoom(length * Long.SIZE);
            List<RuntimeValue> values = new ArrayList<>();
            for (at[dimension] = 0; at[dimension] < length; at[dimension]++) {
              values.add(input.get(at));
            }
            at[dimension] = 0;
            for (RuntimeValue share : normalized(values, element, machine)) {
              output.set(at, share);
              at[dimension]++;
            }
          }
          results.writeNew(frame, List.of(output.finish()));
        });
  }

  /** Subtracts the maximum before it exponentiates, so that nothing overflows. */
  private static List<RuntimeValue> normalized(
      List<RuntimeValue> row, ValueLayout element, Machine machine) {
    Function<String, BinaryOperator<RuntimeValue>> function =
        name -> {
          Computation computation = CombiningKinds.floating(name, element);
          return (left, right) -> computation.apply(machine, new RuntimeValue[] {left, right});
        };
    Computation exp = CombiningKinds.floating("exp", element);
    RuntimeValue max = row.stream().reduce(function.apply("maxnum")).orElse(RuntimeValue.POISON);
    List<RuntimeValue> powers =
        Lists.map(
            row,
            each ->
                exp.apply(machine, new RuntimeValue[] {function.apply("fsub").apply(each, max)}));
    RuntimeValue sum = powers.stream().reduce(element.zero(), function.apply("fadd"));
    return Lists.map(powers, each -> function.apply("fdiv").apply(each, sum));
  }

  private static DeclaredOp winograd(String step, int inputRank, int outputRank, Shaper shaper) {
    EnumInfo.Coding coding = FMR.asInteger(IntegerType.I32);
    return Declaration.of("linalg.winograd_" + step + "_transform")
        .operand(
            "input",
            Tensors.that("a tensor of rank " + inputRank, type -> type.rank() == inputRank))
        .operand(
            "output",
            Tensors.that("a tensor of rank " + outputRank, type -> type.rank() == outputRank))
        .result("result", TypeConstraint.sameAs("output"))
        .attr("fmr", coding)
        .format("$attributes fmr($fmr)" + OPERANDS + " -> type($result)")
        .verifyThat(
            op -> {
              String[] sizes = FMR.spell(coding.decode(Ops.get(op, "fmr"))).split("_", -1);
              List<Long> shape =
                  shaper.of(
                      Tensors.shapeOf(op.operand(0)),
                      Long.parseLong(sizes[1]),
                      Long.parseLong(sizes[2]));
              return shape != null
                  && ShapedType.areCompatible(shape, Tensors.shapeOf(op.operand(1)));
            },
            "has an output whose shape does not follow from that of its input")
        .build();
  }

  /** A filter has the layout FHWC. A height or a width of 1 is not transformed. */
  private static @Nullable List<Long> transformedFilter(List<Long> filter, long m, long r) {
    List<Long> window = filter.subList(1, 3);
    LongUnaryOperator tile = size -> size == r ? m + r - 1 : 1;
    return window.contains(r) && List.of(r, 1L).containsAll(window)
        ? List.of(
            tile.applyAsLong(window.get(0)),
            tile.applyAsLong(window.get(1)),
            filter.get(3),
            filter.get(0))
        : null;
  }

  /**
   * An input has the layout NHWC. The output gives the tile's shape, and then the number of tiles.
   */
  private static List<Long> transformedInput(List<Long> input, long m, long r) {
    LongUnaryOperator tiles =
        size -> size == ShapedType.DYNAMIC || size == 1 ? size : (size - r + 1) / m;
    return List.of(
        ShapedType.DYNAMIC,
        ShapedType.DYNAMIC,
        tiles.applyAsLong(input.get(1)),
        tiles.applyAsLong(input.get(2)),
        input.get(0),
        input.get(3));
  }

  private static @Nullable List<Long> transformedOutput(List<Long> tiles, long m, long r) {
    IntToLongFunction size =
        at ->
            tiles.get(at) == ShapedType.DYNAMIC
                ? ShapedType.DYNAMIC
                : StridedLayout.product(tiles.get(at) == 1 ? 1 : m, tiles.get(at + 2));
    return List.of(m + r - 1, 1L, ShapedType.DYNAMIC).containsAll(tiles.subList(0, 2))
        ? List.of(tiles.get(4), size.applyAsLong(0), size.applyAsLong(1), tiles.get(5))
        : null;
  }
}
