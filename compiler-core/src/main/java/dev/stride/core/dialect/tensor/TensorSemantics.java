package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Executes the operations that make and reshape tensors, and that access their elements. */
public final class TensorSemantics {
  private TensorSemantics() {}

  /** Returns the entries of a list of an operation, given the values of all its operands. */
  public static List<Long> numbers(DynamicIndexList list, Operation op, RuntimeValue[] operands) {
    int first = ((DeclaredOp) op.kind()).schema().group(list.group()).start(op);
    return filled(list.numbers(op), operands, first);
  }

  /** Replaces each dynamic number by the next operand, from {@code first} on. */
  private static List<Long> filled(List<Long> numbers, RuntimeValue[] operands, int first) {
    List<Long> filled = new ArrayList<>(numbers.size());
    int next = first;
    for (long number : numbers) {
      filled.add(
          number == ShapedType.DYNAMIC ? Numbers.requireLong(operands[next++], "a size") : number);
    }
    return filled;
  }

  private static long[] subscripts(RuntimeValue[] operands, int first) {
    long[] subscripts = new long[operands.length - first];
    Arrays.setAll(subscripts, at -> Numbers.requireLong(operands[first + at], "an index"));
    return subscripts;
  }

  /** Returns the tensor, or stops the run if it does not have the static sizes of the result. */
  public static TensorValue conforming(Operation op, TensorValue tensor) {
    TensorType type = Tensors.typeOf(op.result());
    if (type.isRanked() && !ShapedType.areCompatible(type.shape(), tensor.shape())) {
      throw StopException.undefined("the tensor does not have the shape of %s", type);
    }
    return tensor;
  }

  /**
   * Emits a speculatable operation that copies no element. Where it is undefined it gives poison,
   * so that only an access to the elements stops the run.
   */
  private static void speculatable(Operation op, Assembler code, Computation computation) {
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> List.of(orPoison(computation).apply(frame.machine(), in)));
  }

  static Computation orPoison(Computation computation) {
    return (machine, in) -> {
      try {
        return computation.apply(machine, in);
      } catch (StopException stop) {
        if (stop.kind() != RunOutcome.Kind.UNDEFINED) {
          throw stop;
        }
        return RuntimeValue.POISON;
      }
    };
  }

  /** Emits an operation that gives its first operand's elements another shape. */
  private static void reshaping(
      Operation op, Assembler code, BiFunction<List<Long>, RuntimeValue[], List<Long>> shaper) {
    speculatable(
        op,
        code,
        (machine, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          List<Long> shape = shaper.apply(source.shape(), in);
          if (TensorValue.count(shape) != source.elements().size()) {
            throw StopException.undefined("the new shape has another number of elements");
          }
          return conforming(op, new TensorValue(shape, source.elements()));
        });
  }

  /** Executes an operation that gives a tensor of unspecified elements. Its sizes come first. */
  public static void empty(Operation op, Assembler code) {
    ValueLayout element = code.layout(op.result()).lane();
    RuntimeValue blank = element.asUndef(element.filler());
    speculatable(
        op, code, (machine, in) -> TensorValue.splat(sizes(op, in, 0), blank, machine.meter()));
  }

  private static List<Long> sizes(Operation op, RuntimeValue[] operands, int first) {
    return filled(Tensors.shapeOf(op.result()), operands, first);
  }

  static void splat(Operation op, Assembler code) {
    speculatable(
        op, code, (machine, in) -> TensorValue.splat(sizes(op, in, 1), in[0], machine.meter()));
  }

  static void fromElements(Operation op, Assembler code) {
    List<Long> shape = Tensors.shapeOf(op.result());
    code.compute(op, (machine, in) -> TensorValue.of(shape, machine.meter(), at -> in[at]));
  }

  static void extract(Operation op, Assembler code) {
    code.compute(op, (machine, in) -> TensorValue.require(in[0]).get(subscripts(in, 1)));
  }

  static void insert(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          TensorValue tensor = TensorValue.require(in[1]);
          ElementList.Editor editor = tensor.edit(machine.meter());
          editor.set(tensor.number(subscripts(in, 2)), in[0]);
          return new TensorValue(tensor.shape(), editor.finish());
        });
  }

  static void dimension(Operation op, Assembler code) {
    speculatable(
        op,
        code,
        (machine, in) -> {
          List<Long> shape = TensorValue.require(in[0]).shape();
          long dimension = Numbers.requireLong(in[1], "the dimension");
          if (dimension < 0 || dimension >= shape.size()) {
            throw StopException.undefined("the tensor has no dimension %s", dimension);
          }
          return new Bits(shape.get((int) dimension));
        });
  }

  static void rank(Operation op, Assembler code) {
    speculatable(op, code, (machine, in) -> new Bits(TensorValue.require(in[0]).shape().size()));
  }

  static void cast(Operation op, Assembler code) {
    reshaping(op, code, (shape, in) -> shape);
  }

  static void collapse(Operation op, Assembler code) {
    reshaping(op, code, (shape, in) -> ReshapeOps.collapsedShape(op, shape));
  }

  static void expand(Operation op, Assembler code) {
    reshaping(
        op,
        code,
        (shape, in) -> {
          List<Long> expanded = numbers(ShapeOps.OUTPUT_SHAPE, op, in);
          if (!ReshapeOps.collapsedShape(op, expanded).equals(shape)) {
            throw StopException.undefined("the new sizes do not multiply to the old ones");
          }
          return expanded;
        });
  }

  static void reshape(Operation op, Assembler code) {
    reshaping(
        op,
        code,
        (shape, in) ->
            Lists.map(
                TensorValue.require(in[1]).elements(),
                size -> Numbers.requireLong(size, "a size")));
  }

  static void concat(Operation op, Assembler code) {
    int dimension = (int) Ops.number(op, "dim");
    code.compute(
        op,
        (machine, in) -> {
          List<TensorValue> parts = Lists.map(Arrays.asList(in), TensorValue::require);
          List<Long> shape =
              CreationOps.concatenatedShape(Lists.map(parts, TensorValue::shape), dimension);
          if (shape == null) {
            throw StopException.undefined("the operands differ in a size");
          }
          IntFunction<RuntimeValue> element =
              number -> {
                machine.meter().spend(parts.size() / Long.BYTES);
                return elementOf(parts, dimension, TensorValue.subscripts(shape, number));
              };
          return conforming(op, TensorValue.of(shape, machine.meter(), element));
        });
  }

  private static RuntimeValue elementOf(List<TensorValue> parts, int dimension, long[] subscripts) {
    int part = 0;
    for (; subscripts[dimension] >= parts.get(part).shape().get(dimension); part++) {
      subscripts[dimension] -= parts.get(part).shape().get(dimension);
    }
    return parts.get(part).get(subscripts);
  }

  static void generate(Operation op, Assembler code) {
    IndexLoop.emit(
        op, code, (machine, in) -> new Generation(sizes(op, in, 0), at -> null, machine));
  }

  static void pad(Operation op, Assembler code) {
    IndexLoop.emit(
        op,
        code,
        (machine, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          List<Long> low = numbers(CreationOps.LOW, op, in);
          List<Long> shape =
              CreationOps.paddedShape(source.shape(), low, numbers(CreationOps.HIGH, op, in));
          Generation loop = new Generation(shape, at -> unpadded(source, low, at), machine);
          conforming(op, loop.blank);
          return loop;
        });
  }

  /** Returns the element of the source at a point of the padded tensor, or null in the padding. */
  private static @Nullable RuntimeValue unpadded(TensorValue source, List<Long> low, long[] point) {
    long[] subscripts = new long[point.length];
    for (int at = 0; at < point.length; at++) {
      subscripts[at] = point[at] - low.get(at);
      if (subscripts[at] < 0 || subscripts[at] >= source.shape().get(at)) {
        return null;
      }
    }
    return source.get(subscripts);
  }

  /** Makes a tensor. The region gives each element that is not known otherwise. */
  private static final class Generation extends IndexLoop {
    private final TensorValue blank;
    private final ElementList.Editor editor;
    private final Function<long[], @Nullable RuntimeValue> known;

    Generation(List<Long> shape, Function<long[], @Nullable RuntimeValue> known, Machine machine) {
      super(shape.stream().mapToLong(size -> size).toArray());
      this.blank = TensorValue.splat(shape, RuntimeValue.POISON, machine.meter());
      this.editor = blank.edit(machine.meter());
      this.known = known;
    }

    @Override
    protected @Nullable List<RuntimeValue> arguments(Machine machine) {
      RuntimeValue element = known.apply(indices);
      if (element != null) {
        editor.set(blank.number(indices), element);
        return null;
      }
      return Lists.tabulate(indices.length, at -> new Bits(indices[at]));
    }

    @Override
    protected void accept(RuntimeValue[] yielded, Machine machine) {
      editor.set(blank.number(indices), yielded[0]);
    }

    @Override
    protected List<RuntimeValue> results() {
      return List.of(new TensorValue(blank.shape(), editor.finish()));
    }
  }
}
