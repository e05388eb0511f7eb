package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Budget;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A list of blocks in an operation, like {@code mlir::Region}. The first is the entry block. */
public final class Region {
  private final Context context;
  private final Operation owner;
  private @Nullable Block first;
  private @Nullable Block last;
  private int blockCount;
  private @Nullable FlowGraph graph;

  Region(Context context, Operation parentOp) {
    this.context = context;
    this.owner = parentOp;
  }

  public Operation owner() {
    return owner;
  }

  public Context context() {
    return context;
  }

  /** Returns true if this is, or may be, a graph region, where a use may precede its def. */
  public boolean isUnordered() {
    return owner.is(Trait.UNORDERED) || (blockCount == 1 && owner.is(Trait.UNDECLARED));
  }

  public boolean isEmpty() {
    return first == null;
  }

  public @Nullable Block first() {
    return first;
  }

  /** Returns the entry block, which must exist. */
  public Block entry() {
    return requireNonNull(first);
  }

  public int blockCount() {
    return blockCount;
  }

  public void append(Block block) {
    insertBetween(last, block, null);
  }

  /** Inserts a new block before {@code successor}, which must not be the entry block. */
  public void insertBefore(Block successor, Block block) {
    insertBetween(requireNonNull(successor.previous), block, successor);
  }

  public void insertAfter(Block predecessor, Block block) {
    insertBetween(predecessor, block, predecessor.next);
  }

  private void insertBetween(@Nullable Block before, Block block, @Nullable Block after) {
    block.region = this;
    block.index = blockCount++;
    link(before, block);
    link(block, after);
    invalidateCfg();
  }

  private void link(@Nullable Block before, @Nullable Block after) {
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
  }

  void remove(Block block) {
    link(block.previous, block.next);
    block.region = null;
    blockCount--;
    invalidateCfg();
  }

  /** Moves all blocks of {@code other} into this region, which must be empty. */
  public void takeBlocksOf(Region other) {
    first = other.first;
    last = other.last;
    blockCount = other.blockCount;
    for (Block block = first; block != null; block = block.next) {
      block.region = this;
    }
    other.first = null;
    other.last = null;
    other.blockCount = 0;
    other.invalidateCfg();
    invalidateCfg();
  }

  /**
   * Returns the current CFG. Any change to a block or an edge drops the cached graph, so the
   * control flow is unchanged for as long as this returns the same object.
   */
  public FlowGraph graph() {
    if (graph == null) {
      graph = new FlowGraph(this, context.budget());
    }
    return graph;
  }

  void invalidateCfg() {
    graph = null;
  }

  /** Visits the ops directly in this region, in order. The visitor may erase the current op. */
  public void forEachOperation(Consumer<Operation> visitor) {
    Budget budget = context.budget();
    for (Block block = first; block != null; block = block.next) {
      for (Operation op = block.first(); op != null; ) {
        budget.tick();
        Operation following = op.next;
        visitor.accept(op);
        op = following;
      }
    }
  }

  /** Visits all nested operations in postorder. The visitor may erase the current op. */
  public void walk(Consumer<Operation> visitor) {
    forEachOperation(
        op -> {
          for (int index = 0; index < op.regions().size(); index++) {
            op.regions().get(index).walk(visitor);
          }
          visitor.accept(op);
        });
  }
}
