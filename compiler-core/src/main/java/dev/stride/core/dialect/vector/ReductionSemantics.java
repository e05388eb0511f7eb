package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Executes reductions, scans and products. Each leaves out the lanes that its mask disables. */
final class ReductionSemantics {
  private ReductionSemantics() {}

  private static RuntimeValue apply(Computation function, Machine machine, RuntimeValue... in) {
    return function.apply(machine, in);
  }

  /** Returns a function from a position in a space to the lane of a value with these dimensions. */
  private static ToIntFunction<long[]> projection(Value value, List<Integer> dimensions) {
    List<Long> shape = VectorTypes.shape(value);
    return at -> (int) VectorTypes.linearize(shape, each -> at[dimensions.get(each)]);
  }

  /** Combines the lanes in row-major order, starting with the accumulator if there is one. */
  static void reduce(Operation op, List<Integer> kept, Assembler code) {
    ValueLayout scalar = Lanes.of(op.result(), code);
    Computation combine = CombiningKind.of(op).on(scalar, op);
    RuntimeValue identity = CombiningKind.of(op).identity(scalar);
    List<Long> shape = VectorTypes.shape(op.operand(0));
    ToIntFunction<long[]> target = projection(op.result(), kept);
    boolean accumulates = op.numOperands() > 1;
    Masking.compute(
        op,
        code,
        (machine, in, enabled) -> {
          List<RuntimeValue> source = VectorTypes.lanes(in[0]);
          List<RuntimeValue> totals =
              new ArrayList<>(accumulates ? VectorTypes.lanes(in[1]) : List.of(identity));
          boolean isStarted = accumulates;
          machine.meter().spend(source.size());
          for (int lane = 0; lane < source.size(); lane++) {
            if (enabled.test(lane)) {
              int to = target.applyAsInt(VectorTypes.delinearize(lane, shape));
              RuntimeValue next = source.get(lane);
              totals.set(to, isStarted ? apply(combine, machine, totals.get(to), next) : next);
              isStarted = true;
            }
          }
          return totals;
        });
  }

  /** As in MLIR's lowering, an inclusive scan does not use its initial value. */
  static void scan(Operation op, Assembler code) {
    Computation combine = CombiningKind.of(op).on(Lanes.of(op.operand(0), code), op);
    List<Long> shape = VectorTypes.shape(op.operand(0));
    int dimension = (int) Ops.number(op, "reduction_dim");
    int length = shape.get(dimension).intValue();
    int stride =
        shape.stream().skip(dimension + 1L).mapToInt(Long::intValue).reduce(1, (a, b) -> a * b);
    boolean inclusive = Ops.number(op, "inclusive") != 0;
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          List<RuntimeValue> source = VectorTypes.lanes(in[0]);
          List<RuntimeValue> totals = new ArrayList<>(VectorTypes.lanes(in[1]));
          List<RuntimeValue> scanned = new ArrayList<>();
          frame.machine().meter().spend(source.size());
          for (int lane = 0; lane < source.size(); lane++) {
            int row = lane / stride / length * stride + lane % stride;
            if (lane / stride % length > 0) {
              RuntimeValue next = source.get(inclusive ? lane : lane - stride);
              totals.set(row, apply(combine, frame.machine(), totals.get(row), next));
            } else if (inclusive) {
              totals.set(row, source.get(lane));
            }
            scanned.add(totals.get(row));
          }
          return List.of(new AggregateValue(scanned), new AggregateValue(totals));
        });
  }

  static void outerProduct(Operation op, Assembler code) {
    ValueLayout scalar = Lanes.of(op.result(), code);
    Computation multiply = CombiningKind.MUL.on(scalar, op);
    Computation combine = CombiningKind.of(op).on(scalar, op);
    Computation accumulate =
        CombiningKind.of(op) == CombiningKind.ADD && scalar.kind() == ValueLayout.Kind.FLOAT
            ? CombiningKinds.floating("fma", scalar)
            : (machine, in) ->
                apply(combine, machine, apply(multiply, machine, in[0], in[1]), in[2]);
    boolean accumulates = op.numOperands() > 2;
    Masking.compute(
        op,
        code,
        (machine, in, enabled) -> {
          List<RuntimeValue> rows = VectorTypes.lanes(in[0]);
          List<RuntimeValue> columns = VectorTypes.lanes(in[1]);
          return Lists.tabulate(
              rows.size() * columns.size(),
              lane -> {
                RuntimeValue left = rows.get(lane / columns.size());
                RuntimeValue right = columns.get(lane % columns.size());
                if (!accumulates) {
                  return apply(multiply, machine, left, right);
                }
                RuntimeValue old = VectorTypes.lanes(in[2]).get(lane);
                return enabled.test(lane) ? apply(accumulate, machine, left, right, old) : old;
              });
        });
  }

  /**
   * Rounds as MLIR's default lowering does, where a scalar accumulator comes before the products
   * and the lanes of a vector accumulator after them.
   */
  static void contract(Operation op, Assembler code) {
    ValueLayout scalar = Lanes.of(op.result(), code);
    UnaryOperator<RuntimeValue> promote = promotion(op, Lanes.of(op.operand(0), code), scalar);
    Computation multiply = CombiningKind.MUL.on(scalar, op);
    Computation combine = CombiningKind.of(op).on(scalar, op);
    MultiVectorType space = VectorTypes.of(ContractionOp.iterationSpace(op));
    List<ToIntFunction<long[]>> laneOf =
        Lists.tabulate(3, at -> projection(op.operand(at), ContractionOp.iteratorsOf(op, at)));
    Masking.compute(
        op,
        code,
        (machine, in, enabled) -> {
          machine.meter().spend(space.elementCount());
          List<RuntimeValue> lhs = Lists.map(VectorTypes.lanes(in[0]), promote);
          List<RuntimeValue> rhs = Lists.map(VectorTypes.lanes(in[1]), promote);
          List<RuntimeValue> acc = VectorTypes.lanes(in[2]);
          boolean isScalar = !(in[2] instanceof AggregateValue);
          Map<Integer, RuntimeValue> sums = new HashMap<>(isScalar ? Map.of(0, in[2]) : Map.of());
          for (long point = 0, count = space.elementCount(); point < count; point++) {
            machine.meter().budget().tick();
            if (enabled.test(point)) {
              long[] at = VectorTypes.delinearize(point, space.shape());
              RuntimeValue left = lhs.get(laneOf.get(0).applyAsInt(at));
              RuntimeValue right = rhs.get(laneOf.get(1).applyAsInt(at));
              sums.merge(
                  laneOf.get(2).applyAsInt(at),
                  apply(multiply, machine, left, right),
                  (sum, product) -> apply(combine, machine, sum, product));
            }
          }
          List<RuntimeValue> totals = new ArrayList<>(acc);
          sums.forEach(
              (lane, sum) ->
                  totals.set(lane, isScalar ? sum : apply(combine, machine, sum, acc.get(lane))));
          return totals;
        });
  }

  /** Returns the conversion of a contraction's factors to the element type of its result. */
  private static UnaryOperator<RuntimeValue> promotion(
      Operation op, ValueLayout from, ValueLayout to) {
    if (from.type().equals(to.type())) {
      return value -> value;
    } else if (from.kind() != to.kind() || from.width() > Long.SIZE) {
      throw Assembler.unsupported(op);
    }
    UnaryOperator<RuntimeValue> defined =
        from.kind() == ValueLayout.Kind.FLOAT
            ? value -> Floats.of(Floats.value(value, from.floatType()), to.floatType())
            : value -> CastSemantics.resize(value, from.width(), to.width(), true);
    return value ->
        value == RuntimeValue.POISON
            ? value
            : value instanceof PartialBits partial
                ? to.asUndef(defined.apply(partial.sample()))
                : defined.apply(value);
  }
}
