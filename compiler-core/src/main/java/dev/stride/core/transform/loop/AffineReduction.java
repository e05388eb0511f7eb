package dev.stride.core.transform.loop;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An argument of an {@code affine.for} that only accumulates values, like {@code LoopReduction}.
 *
 * @param kind the word for it in {@code affine.parallel}
 * @param combiner the operation that takes the argument, and whose result is yielded for it
 * @param operand what each iteration contributes
 */
record AffineReduction(String kind, Operation combiner, Value operand) {
  /** MLIR's verifier takes no other kind in {@code affine.parallel} for a signless type. */
  private static final Set<String> KINDS =
      Set.of("addf", "mulf", "maximumf", "minimumf", "addi", "muli", "andi", "ori");

  /** Returns the reduction of a loop's result, or null if {@code affine.parallel} has none. */
  static @Nullable AffineReduction of(Operation loop, int index) {
    Block body = loop.body().entry();
    BlockArgument total = body.arguments().get(1 + index);
    if (!(body.terminator().operand(index) instanceof OpResult next)
        || !next.hasOneUse()
        || !total.hasOneUse()
        || !(total.type() instanceof IntegerType || total.type() instanceof FloatType)) {
      return null;
    }
    OpOperand use = total.uses().get(0);
    String kind = use.owner().kind().name().replaceFirst("^arith\\.", "");
    return (use.owner() == next.owner() && KINDS.contains(kind))
        ? new AffineReduction(kind, next.owner(), next.owner().operand(1 - use.operandNumber()))
        : null;
  }
}
