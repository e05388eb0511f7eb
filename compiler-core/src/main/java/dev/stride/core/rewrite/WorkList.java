package dev.stride.core.rewrite;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.IdMap;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The operations that the {@link GreedyDriver} has yet to look at. Each is listed at most once. */
final class WorkList implements Rewriter.Listener {
  private final Operation scope;

  /** A bit set would be as large as the module for each of its functions. */
  private final IdMap<Boolean> listed = new IdMap<>(0);

  private final Deque<Operation> pending = new ArrayDeque<>();

  WorkList(Operation scope) {
    this.scope = scope;
  }

  /** After all that is listed now. */
  void addLast(Operation op) {
    if (mark(op)) {
      pending.addLast(op);
    }
  }

  /** Before all that is listed now. */
  void addFirst(Operation op) {
    if (mark(op)) {
      pending.addFirst(op);
    }
  }

  /** Says whether it has yet to be listed. */
  private boolean mark(Operation op) {
    if (op == scope || Boolean.TRUE.equals(listed.get(op.id()))) {
      return false;
    }
    listed.put(op.id(), true);
    return true;
  }

  /** The next that has not been erased, or null at the end. */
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
  public void changed(Operation op) {
    addFirst(op);
    if (op.isAttached()) {
      shrinks(op.block());
    }
  }

  @Override
  public void released(Value value) {
    Operation definition = value.definingOp();
    if (definition != null && definition.isAttached() && scope.holds(definition)) {
      addFirst(definition);
    }
  }

  /** The operation around waits its turn, or it would be looked at after every edit inside it. */
  @Override
  public void shrinks(Block block) {
    if (block.isAttached()) {
      addLast(block.region().owner());
    }
  }
}
