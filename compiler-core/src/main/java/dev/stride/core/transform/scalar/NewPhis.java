package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The phis that promotion has made. Those that turn out to merge only one value are folded away.
 */
final class NewPhis {
  private final Context ir;
  private final Rewriter rewriter;
  private final int firstId;
  private final Deque<Operation> pending = new ArrayDeque<>();
  private int remaining;

  NewPhis(Context ir, Rewriter rewriter) {
    this.ir = ir;
    this.rewriter = rewriter;
    this.firstId = ir.idCount();
  }

  void add(Operation phi) {
    pending.add(phi);
    remaining++;
  }

  int remaining() {
    return remaining;
  }

  void foldTrivialOnes() {
    while (!pending.isEmpty()) {
      Operation phi = pending.remove();
      Value only = phi.isAttached() ? onlyValue(phi) : null;
      if (only != null) {
        revisitUsers(phi);
        rewriter.replace(phi, only);
        remaining--;
      }
    }
  }

  private void revisitUsers(Operation phi) {
    for (Use use = phi.result().firstUse(); use != null; use = use.next()) {
      Operation user = use.owner();
      if (user.is(Trait.PHI) && user.id() >= firstId) {
        pending.add(user);
      }
    }
  }

  private @Nullable Value onlyValue(Operation phi) {
    Value only = null;
    boolean hasUndef = false;
    for (int index = 0; index < phi.operandCount(); index++) {
      ir.budget().tick();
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
      return hasUndef ? Constants.undef(ir, type) : Constants.poison(ir, type);
    }
    // undef may become any one value, but not poison, which is worse.
    return dominatesBlockOf(only, phi) && (!hasUndef || Poison.isRuledOut(only)) ? only : null;
  }

  private static boolean dominatesBlockOf(Value value, Operation phi) {
    Operation definition = value.definingOp();
    return definition == null
        || (definition.block() != phi.block() && Dominance.isAvailableAt(value, phi));
  }
}
