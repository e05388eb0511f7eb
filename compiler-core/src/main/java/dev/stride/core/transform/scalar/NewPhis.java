package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.transform.simplify.PhiRules;
import java.util.ArrayDeque;
import java.util.Deque;

/** Tracks the phis that promotion created, and folds those that merge only one value. */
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

  void foldTrivial() {
    while (!pending.isEmpty()) {
      Operation phi = pending.remove();
      Value only = phi.isAttached() ? PhiRules.onlyValue(phi, ir) : null;
      if (only != null) {
        revisitUsers(phi);
        rewriter.replaceOp(phi, only);
        remaining--;
      }
    }
  }

  private void revisitUsers(Operation phi) {
    for (OpOperand use = phi.result().firstUse(); use != null; use = use.nextUse()) {
      Operation user = use.owner();
      if (user.hasTrait(Trait.PHI) && user.id() >= firstId) {
        pending.add(user);
      }
    }
  }
}
