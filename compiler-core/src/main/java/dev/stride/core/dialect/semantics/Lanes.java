package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Lifts functions of defined scalars to vectors, poison and undef. */
public final class Lanes {
  private Lanes() {}

  /** Applies a function to each lane of a vector or tensor result. Scalars are broadcast. */
  public static Computation over(ValueLayout result, Computation scalar) {
    if (result.kind() == ValueLayout.Kind.TENSOR) {
      return (machine, operands) -> eachElement(machine, operands, scalar);
    }
    return result.kind() == ValueLayout.Kind.VECTOR
        ? (machine, operands) -> each(machine, operands, scalar)
        : scalar;
  }

  /** Emits an operation whose one result is a lane-wise function of all its operands. */
  public static void emit(Operation op, Assembler code, Computation scalar) {
    code.compute(op, over(code.layout(op.result()), scalar));
  }

  /** Emits an operation with two results, each a lane-wise function of all its operands. */
  public static void emitPair(Operation op, Assembler code, Computation first, Computation second) {
    code.compute(op.result(0), op.operands(), over(code.layout(op.result(0)), first));
    code.compute(op.result(1), op.operands(), over(code.layout(op.result(1)), second));
  }

  /** Returns the layout of a scalar value, or of one lane of a vector. */
  public static ValueLayout of(Value value, Assembler code) {
    return code.layout(value).lane();
  }

  private static RuntimeValue each(Machine machine, RuntimeValue[] operands, Computation scalar) {
    int count = -1;
    for (RuntimeValue operand : operands) {
      if (operand instanceof AggregateValue vector) {
        if (count >= 0 && count != vector.size()) {
          throw StopException.undefined("the operands differ in length");
        }
        count = vector.size();
      }
    }
    RuntimeValue[] lane = new RuntimeValue[operands.length];
    return AggregateValue.of(
        count,
        index -> {
          Arrays.setAll(
              lane,
              at ->
                  operands[at] instanceof AggregateValue vector ? vector.get(index) : operands[at]);
          return scalar.apply(machine, lane);
        });
  }

  private static RuntimeValue eachElement(
      Machine machine, RuntimeValue[] operands, Computation scalar) {
    List<List<Long>> shapes =
        Arrays.stream(operands)
            .flatMap(each -> each instanceof TensorValue tensor ? Stream.of(tensor.shape()) : null)
            .distinct()
            .toList();
    if (shapes.size() != 1) {
      throw StopException.undefined("the operands differ in shape");
    }
    RuntimeValue[] lane = new RuntimeValue[operands.length];
    return TensorValue.of(
        shapes.get(0),
        machine.meter(),
        index -> {
          Arrays.setAll(
              lane,
              at ->
                  operands[at] instanceof TensorValue tensor
                      ? tensor.elements().get(index)
                      : operands[at]);
          return scalar.apply(machine, lane);
        });
  }

  /** Lifts a function that can yield poison. Many undef bits give poison, as one may be bad. */
  public static Computation strict(Computation defined) {
    return strict(0, defined);
  }

  private static Computation strict(int width, Computation defined) {
    return lift(width, defined, (machine, operands) -> RuntimeValue.POISON);
  }

  /** Lifts a function that never yields poison itself. Many undef bits give undef. */
  public static Computation total(ValueLayout result, Computation defined) {
    return lift(
        result.width(),
        defined,
        (machine, operands) -> result.asUndef(defined.apply(machine, samples(operands))));
  }

  /** Lifts a function that can yield poison only if the operation has flags. */
  public static Computation flagged(int flags, ValueLayout result, Computation defined) {
    return flags == 0 ? total(result, defined) : strict(result.width(), defined);
  }

  /** Lifts a function. {@code bound} covers its results where there are too many to try. */
  static Computation lift(int width, Computation defined, Computation bound) {
    return (machine, operands) -> {
      if (areDefined(operands)) {
        return defined.apply(machine, operands);
      } else if (hasPoison(operands)) {
        return RuntimeValue.POISON;
      }
      RuntimeValue result = UndefSemantics.apply(machine, operands, defined, width);
      return result != null ? result : bound.apply(machine, operands);
    };
  }

  static boolean areDefined(RuntimeValue[] operands) {
    for (RuntimeValue operand : operands) {
      if (!Numbers.isDefined(operand)) {
        return false;
      }
    }
    return true;
  }

  static boolean hasPoison(RuntimeValue[] operands) {
    return Arrays.asList(operands).contains(RuntimeValue.POISON);
  }

  static RuntimeValue[] samples(RuntimeValue[] operands) {
    return Arrays.stream(operands).map(PartialBits::sampleOf).toArray(RuntimeValue[]::new);
  }

  /** Executes a select, whose condition is a scalar or has one bit for each lane. */
  public static void select(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    boolean byLane = code.layout(op.operand(0)).hasLanes();
    ValueLayout chosen = byLane ? layout.lane() : layout;
    Computation choice =
        (machine, operands) ->
            operands[0] instanceof Bits bit
                ? operands[bit.value() != 0 ? 1 : 2]
                : selectUndefined(machine, operands, chosen);
    Computation checked =
        !op.hasFlag(Flags.FAST)
            ? choice
            : (machine, operands) ->
                chosen.map(
                    choice.apply(machine, operands),
                    (scalar, value) -> FastMath.ofResult(op.flags(), scalar, value, machine));
    code.compute(op, byLane ? over(layout, checked) : checked);
  }

  /** Selects by a condition that is poison or undef. Undef gives either value. */
  private static RuntimeValue selectUndefined(
      Machine machine, RuntimeValue[] operands, ValueLayout layout) {
    if (operands[0] == RuntimeValue.POISON
        || (!layout.isScalar() && !machine.choices().isTarget())) {
      return layout.poison();
    }
    Computation choose = (same, in) -> operands[Numbers.low(in[0]) != 0 ? 1 : 2];
    int width = layout.kind() == ValueLayout.Kind.INTEGER ? layout.width() : 0;
    return requireNonNull(
        UndefSemantics.apply(machine, new RuntimeValue[] {operands[0]}, choose, width));
  }
}
