package dev.stride.core.dialect.vector;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/** Gives an operation the mask of the {@code vector.mask} around it, when it is executed. */
public final class Masking {
  /** Computes the lanes of a result from the operands and from which lanes are enabled. */
  @FunctionalInterface
  interface Masked {
    List<RuntimeValue> apply(Machine machine, RuntimeValue[] operands, LongPredicate enabled);
  }

  private Masking() {}

  /** Returns true if the operation is predicated, so that it means something else than outside. */
  public static boolean isMasked(Operation op) {
    return op.isAttached() && op.parentOp().hasTrait(Trait.MASKING);
  }

  /** Returns the operands, and then the mask and the passthru value that are around them. */
  static List<Value> operands(Operation op) {
    List<Value> all = new ArrayList<>(op.operands());
    all.addAll(isMasked(op) ? op.parentOp().operands() : List.of());
    return all;
  }

  /** Returns the lanes that the mask at this index enables, or all if there are fewer operands. */
  static LongPredicate enabled(RuntimeValue[] operands, int index) {
    if (index >= operands.length) {
      return lane -> true;
    }
    List<RuntimeValue> bits = VectorTypes.lanes(operands[index]);
    return lane -> Numbers.requireLong(bits.get((int) lane), "a bit of the mask") != 0;
  }

  /** Emits an operation without effects, in which a mask bit that is not defined gives poison. */
  static void compute(Operation op, Assembler code, Masked function) {
    int mask = op.numOperands();
    ValueLayout result = code.layout(op.result());
    code.compute(
        op.result(),
        operands(op),
        (machine, in) ->
            mask < in.length && !Lists.all(VectorTypes.lanes(in[mask]), Numbers::isDefined)
                ? result.poison()
                : VectorTypes.pack(result.type(), function.apply(machine, in, enabled(in, mask))));
  }
}
