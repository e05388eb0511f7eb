package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Budget;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A list of blocks in an operation, like {@code mlir::Region}. The first is the entry block. */
public final class Region {
  private final Context context;
  private final Operation parentOp;
  private @Nullable Block front;
  private @Nullable Block back;
  private int numBlocks;
  private @Nullable FlowGraph cfg;

  Region(Context context, Operation parentOp) {
    this.context = context.original();
    this.parentOp = parentOp;
  }

  public Operation parentOp() {
    return parentOp;
  }

  /** Returns the context that the calling thread may use. */
  public Context context() {
    return context.current();
  }

  /** Returns true if this is, or may be, a graph region, where a use may precede its def. */
  public boolean isGraphRegion() {
    return parentOp.hasTrait(Trait.GRAPH_REGION)
        || (numBlocks == 1 && parentOp.hasTrait(Trait.UNREGISTERED));
  }

  public boolean isEmpty() {
    return front == null;
  }

  public @Nullable Block front() {
    return front;
  }

  /** Returns the entry block, which must exist. */
  public Block entry() {
    return requireNonNull(front);
  }

  public int numBlocks() {
    return numBlocks;
  }

  public void append(Block block) {
    insertBetween(back, block, null);
  }

  /** Inserts a new block before {@code successor}, which must not be the entry block. */
  public void insertBefore(Block successor, Block block) {
    insertBetween(requireNonNull(successor.prevNode), block, successor);
  }

  public void insertAfter(Block predecessor, Block block) {
    insertBetween(predecessor, block, predecessor.nextNode);
  }

  private void insertBetween(@Nullable Block before, Block block, @Nullable Block after) {
    block.parent = this;
    block.index = numBlocks++;
    link(before, block);
    link(block, after);
    invalidateCfg();
  }

  private void link(@Nullable Block before, @Nullable Block after) {
    if (before == null) {
      front = after;
    } else {
      before.nextNode = after;
    }
    if (after == null) {
      back = before;
    } else {
      after.prevNode = before;
    }
  }

  void remove(Block block) {
    link(block.prevNode, block.nextNode);
    block.parent = null;
    numBlocks--;
    invalidateCfg();
  }

  /** Moves all blocks of {@code other} into this region, which must be empty. */
  public void takeBody(Region other) {
    front = other.front;
    back = other.back;
    numBlocks = other.numBlocks;
    for (Block block = front; block != null; block = block.nextNode) {
      block.parent = this;
    }
    other.front = null;
    other.back = null;
    other.numBlocks = 0;
    other.invalidateCfg();
    invalidateCfg();
  }

  /**
   * Returns the current CFG. Any change to a block or an edge drops the cached graph, so the
   * control flow is unchanged for as long as this returns the same object.
   */
  public FlowGraph cfg() {
    if (cfg == null) {
      cfg = new FlowGraph(this);
    }
    return cfg;
  }

  void invalidateCfg() {
    cfg = null;
  }

  /** Visits the ops directly in this region, in order. The visitor may erase the current op. */
  public void forEachOperation(Consumer<Operation> visitor) {
    Budget budget = context().budget();
    for (Block block = front; block != null; block = block.nextNode) {
      for (Operation op = block.front(); op != null; ) {
        budget.tick();
        Operation following = op.nextNode;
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
