package dev.stride.core.rewrite;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.IdMap;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The operations that the {@link GreedyDriver} has yet to visit. Each is listed at most once. */
final class WorkList implements Rewriter.Listener {
  private final Operation scope;

  /** This is no bit set, since that would be as large as the module for each function. */
  private final IdMap<Boolean> listed = new IdMap<>(0);

  private final Deque<Operation> pending = new ArrayDeque<>();

  WorkList(Operation scope) {
    this.scope = scope;
  }

  void addLast(Operation op) {
    if (mark(op)) {
      pending.addLast(op);
    }
  }

  void addFirst(Operation op) {
    if (mark(op)) {
      pending.addFirst(op);
    }
  }

  /** Marks an operation as listed. Returns false if it already was, or is the scope itself. */
  private boolean mark(Operation op) {
    if (op == scope || Boolean.TRUE.equals(listed.get(op.id()))) {
      return false;
    }
    listed.put(op.id(), true);
    return true;
  }

  /** Removes and returns the next operation that has not been erased, or null at the end. */
  @Nullable Operation take() {
    for (Operation op = pending.poll(); op != null; op = pending.poll()) {
      listed.put(op.id(), false);
      if (op.isAttached()) {
        return op;
      }
    }
    return null;
  }

  @Override
  public void notifyChanged(Operation op) {
    addFirst(op);
    if (op.isAttached()) {
      notifyErasing(op.block());
    }
  }

  @Override
  public void notifyUseDropped(Value value) {
    Operation definition = value.definingOp();
    if (definition != null && definition.isAttached() && scope.isProperAncestor(definition)) {
      addFirst(definition);
    }
  }

  /** Lists the parent last, or it would be visited after every edit inside it. */
  @Override
  public void notifyErasing(Block block) {
    if (block.isAttached()) {
      addLast(block.parent().parentOp());
    }
  }
}
