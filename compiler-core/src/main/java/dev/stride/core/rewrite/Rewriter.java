package dev.stride.core.rewrite;

import dev.stride.core.analysis.Analyses;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Describer;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;

/** Edits one function for a pass, and keeps analyses, debug records and counts in step. */
public final class Rewriter {
  private final Context context;
  private final Analyses analyses;
  private final Operation scope;
  private boolean changed;
  private int growth;

  /** {@code scope} is the function, or the module, that the edits stay inside. */
  public Rewriter(Context context, Analyses analyses, Operation scope) {
    this.context = context;
    this.analyses = analyses;
    this.scope = scope;
  }

  public boolean hasChanged() {
    return changed;
  }

  /** How many more operations there are than before, debug records aside. */
  public int growth() {
    return growth;
  }

  public void insertBefore(Operation successor, Operation op) {
    successor.block().insertBefore(successor, op);
    growth += op.is(Trait.DEBUG) ? 0 : 1;
    noteChange();
  }

  /** Makes a change to an operation that stays where it is. */
  public void modify(Runnable change) {
    change.run();
    noteChange();
  }

  /** Points all uses of the operation's one result at {@code replacement}, and erases it. */
  public void replace(Operation op, Value replacement) {
    context.budget().tick(op.result().replaceUsesWith(replacement));
    erase(op);
  }

  /** Erases an operation whose results only debug records still use. */
  public void erase(Operation op) {
    for (int index = 0; index < op.resultCount(); index++) {
      release(op.result(index));
    }
    for (int index = 0; index < op.regions().size(); index++) {
      op.regions().get(index).walk(inner -> growth -= inner.is(Trait.DEBUG) ? 0 : 1);
    }
    op.erase();
    growth -= op.is(Trait.DEBUG) ? 0 : 1;
    noteChange();
  }

  private void release(OpResult result) {
    if (result.isUsed()) {
      throw new IllegalStateException("erasing a " + result.owner().kind() + " that is still used");
    }
    for (Use use = result.firstDebugUse(); use != null; use = result.firstDebugUse()) {
      context.budget().tick();
      ((Describer) use.owner().kind()).outlive(context, use);
    }
  }

  private void noteChange() {
    context.budget().tick();
    changed = true;
    analyses.operationsChanged(scope);
  }
}
