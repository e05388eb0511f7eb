package dev.stride.core.transform.simplify;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** Simplifies phis. */
public final class PhiRules {
  private PhiRules() {}

  /** Returns the one value that can replace a phi, or null. This may compute dominance. */
  public static @Nullable Value onlyValue(Operation phi, Context context) {
    Value only = null;
    boolean hasUndef = false;
    for (int index = 0; index < phi.numOperands(); index++) {
      context.budget().tick();
      Value value = phi.operand(index);
      if (Constants.isUndef(value)) {
        hasUndef = true;
      } else if (value != phi.result() && !Constants.isPoison(value)) {
        if (only != null && only != value) {
          return null;
        }
        only = value;
      }
    }
    Type type = phi.result().type();
    if (only == null) {
      return hasUndef ? Constants.undef(context, type) : Constants.poison(context, type);
    }
    // Undef may become any value, but not poison, which is less defined.
    return dominatesBlockOf(only, phi) && (!hasUndef || Poison.isKnownNotPoison(only))
        ? only
        : null;
  }

  private static boolean dominatesBlockOf(Value value, Operation phi) {
    Operation definition = value.definingOp();
    return definition == null
        || (definition.block() != phi.block() && Dominance.dominates(value, phi));
  }
}
