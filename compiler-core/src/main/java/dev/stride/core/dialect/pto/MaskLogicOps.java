package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RuntimeValue;
import java.util.List;

/** Declares the operations that combine masks bit by bit. Their last operand governs them. */
final class MaskLogicOps {
  /** Computes one bit from those of the first two operands and of the governing mask. */
  private interface Gate {
    boolean apply(boolean left, boolean right, boolean active);
  }

  static final List<DeclaredOp> ALL =
      List.of(
          declare("pand", "MMM>M", (left, right, active) -> active && left && right),
          declare("por", "MMM>M", (left, right, active) -> active && (left || right)),
          declare("pxor", "MMM>M", (left, right, active) -> active && left != right),
          declare("psel", "MMM>M", (left, right, active) -> active ? left : right),
          declare("pnot", "MM>M", (left, right, active) -> active && !left),
          declare("pbitcast", "M>M", (left, right, active) -> left));

  private MaskLogicOps() {}

  private static DeclaredOp declare(String name, String signature, Gate gate) {
    return RegisterOps.declare(name, signature, "")
        .semantics(
            (op, code) ->
                code.compute(
                    op,
                    (machine, in) ->
                        AggregateValue.of(PtoType.VECTOR_BYTES, bit -> combine(gate, in, bit))))
        .pure()
        .build();
  }

  private static RuntimeValue combine(Gate gate, RuntimeValue[] masks, int bit) {
    int last = masks.length - 1;
    return ((AggregateValue) masks[0]).get(bit) instanceof Bits left
            && ((AggregateValue) masks[Math.min(1, last)]).get(bit) instanceof Bits right
            && ((AggregateValue) masks[last]).get(bit) instanceof Bits active
        ? Bits.of(gate.apply(left.value() != 0, right.value() != 0, active.value() != 0))
        : RuntimeValue.POISON;
  }
}
