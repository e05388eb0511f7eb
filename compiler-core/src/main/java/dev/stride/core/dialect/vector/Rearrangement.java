package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Says where each element of a result comes from, for an operation that only moves elements. The
 * interpreter and the folds both use it, so they cannot disagree.
 *
 * @param origin maps a row-major lane of the result to a lane of all sources laid end to end, or to
 *     {@link #POISON}
 */
public record Rearrangement(List<Value> sources, LongUnaryOperator origin) {
  /** The position, or the entry of a shuffle's mask, that stands for poison. */
  public static final long POISON = -1;

  /** One element of a scalar or a vector. */
  public record Element(Value source, long lane) {}

  /** Describes an operation, or returns null if it is of another kind or depends on the run. */
  public static @Nullable Rearrangement of(Operation op) {
    if (op.numResults() != 1 || !isCountable(op.result())) {
      return null;
    }
    Rearrangement moves =
        switch (op.kind().name()) {
          case "vector.extract", "vector.insert" ->
              ElementOps.POSITION.numbers(op).contains(ShapedType.DYNAMIC)
                  ? null
                  : at(op, ElementOps.POSITION.numbers(op));
          case "vector.from_elements", "vector.shape_cast" ->
              new Rearrangement(op.operands(), lane -> lane);
          case "vector.broadcast" -> broadcast(op);
          case "vector.transpose" -> transpose(op);
          case "vector.shuffle" -> shuffle(op);
          case "vector.interleave" -> interleave(op);
          case "vector.extract_strided_slice" -> extractSlice(op);
          case "vector.insert_strided_slice" -> insertSlice(op);
          default -> null;
        };
    return moves != null && Lists.all(moves.sources, Rearrangement::isCountable) ? moves : null;
  }

  private static boolean isCountable(Value value) {
    return !VectorTypes.isScalable(value) && VectorTypes.count(value) <= Integer.MAX_VALUE;
  }

  /** Returns the origin of a lane of the result, or null if it is poison. */
  public @Nullable Element element(long lane) {
    long from = origin.applyAsLong(lane);
    if (from == POISON) {
      return null;
    }
    // There are more than two sources only if all are scalars.
    long first = VectorTypes.count(sources.get(0));
    return sources.size() > 2
        ? new Element(sources.get((int) from), 0)
        : new Element(sources.get(from < first ? 0 : 1), from < first ? from : from - first);
  }

  /** Describes an extract or an insert at a position. One that is out of bounds gives poison. */
  private static Rearrangement at(Operation op, List<Long> position) {
    boolean inserts = op.kind() == ElementOps.INSERT;
    List<Value> sources = op.operands(0, inserts ? 2 : 1);
    List<Long> shape = VectorTypes.shape(op.operand(inserts ? 1 : 0));
    long part = VectorTypes.linearize(shape.subList(0, position.size()), position::get);
    long size = VectorTypes.count(inserts ? op.operand(0) : op.result());
    long start = part * size;
    if (part < 0) {
      return new Rearrangement(sources, lane -> POISON);
    }
    return new Rearrangement(
        sources,
        inserts
            ? lane -> lane >= start && lane < start + size ? lane - start : size + lane
            : lane -> start + lane);
  }

  private static Rearrangement broadcast(Operation op) {
    List<Long> from = VectorTypes.shape(op.operand(0));
    List<Long> to = VectorTypes.shape(op.result());
    return new Rearrangement(
        op.operands(), from.isEmpty() ? lane -> 0 : lane -> broadcastLane(lane, from, to));
  }

  /** Returns the lane of its source that a lane of a broadcast repeats. */
  public static long broadcastLane(long lane, List<Long> from, List<Long> to) {
    long[] at = VectorTypes.delinearize(lane, to);
    int added = to.size() - from.size();
    return VectorTypes.linearize(from, each -> from.get(each) == 1 ? 0 : at[added + each]);
  }

  private static Rearrangement transpose(Operation op) {
    List<Long> from = VectorTypes.shape(op.operand(0));
    List<Long> permutation = Ops.numbers(op, "permutation");
    int[] inverse = new int[from.size()];
    for (int at = 0; at < inverse.length; at++) {
      inverse[permutation.get(at).intValue()] = at;
    }
    return byPosition(op, at -> VectorTypes.linearize(from, each -> at[inverse[each]]));
  }

  private static Rearrangement shuffle(Operation op) {
    PackedNumbers mask = ((DenseArray) Ops.get(op, "mask")).numbers();
    long row = VectorTypes.count(op.result()) / mask.size();
    return new Rearrangement(
        op.operands(),
        lane -> {
          long chosen = mask.longAt((int) (lane / row));
          return chosen == POISON ? POISON : chosen * row + lane % row;
        });
  }

  private static Rearrangement interleave(Operation op) {
    long size = VectorTypes.count(op.operand(0));
    return new Rearrangement(op.operands(), lane -> lane % 2 * size + lane / 2);
  }

  private static Rearrangement extractSlice(Operation op) {
    List<Long> from = VectorTypes.shape(op.operand(0));
    List<Long> offsets = StridedSliceOps.offsets(op);
    return byPosition(op, at -> VectorTypes.linearize(from, each -> offsets.get(each) + at[each]));
  }

  private static Rearrangement insertSlice(Operation op) {
    List<Long> sizes = StridedSliceOps.sizes(op);
    List<Long> offsets = StridedSliceOps.offsets(op);
    List<Long> shape = VectorTypes.shape(op.result());
    long size = VectorTypes.count(op.operand(0));
    return byPosition(
        op,
        at -> {
          long inside = VectorTypes.linearize(sizes, each -> at[each] - offsets.get(each));
          return inside >= 0 ? inside : size + VectorTypes.linearize(shape, each -> at[each]);
        });
  }

  private static Rearrangement byPosition(Operation op, ToLongFunction<long[]> origin) {
    List<Long> shape = VectorTypes.shape(op.result());
    return new Rearrangement(
        op.operands(), lane -> origin.applyAsLong(VectorTypes.delinearize(lane, shape)));
  }

  /** Executes an operation that {@link #of} describes. */
  static void translate(Operation op, Assembler code) {
    Rearrangement moves = of(op);
    if (moves == null) {
      throw Assembler.unsupported(op);
    }
    code.compute(op, (machine, in) -> moves.apply(op, in, machine));
  }

  /** Executes an extract or an insert, whose position may be dynamic. */
  static void translateAtPosition(Operation op, Assembler code) {
    List<Long> written = ElementOps.POSITION.numbers(op);
    int first = op.numOperands() - Collections.frequency(written, ShapedType.DYNAMIC);
    code.compute(
        op,
        (machine, in) -> {
          List<Long> position = new ArrayList<>(written);
          for (int at = 0, next = first; at < position.size(); at++) {
            if (position.get(at) == ShapedType.DYNAMIC) {
              position.set(at, in[next++] instanceof Bits index ? index.value() : POISON);
            }
          }
          return at(op, position).apply(op, in, machine);
        });
  }

  private RuntimeValue apply(Operation op, RuntimeValue[] in, Machine machine) {
    List<RuntimeValue> all = sources.size() == 1 ? VectorTypes.lanes(in[0]) : new ArrayList<>();
    for (int index = 0; sources.size() > 1 && index < sources.size(); index++) {
      all.addAll(VectorTypes.lanes(in[index]));
    }
    int count = (int) VectorTypes.count(op.result());
    machine.meter().budget().tick(count + VectorTypes.rank(op.result()));
    return VectorTypes.pack(
        op.result().type(),
        Lists.tabulate(
            count,
            lane -> {
              long from = origin.applyAsLong(lane);
              return from == POISON ? RuntimeValue.POISON : all.get((int) from);
            }));
  }
}
