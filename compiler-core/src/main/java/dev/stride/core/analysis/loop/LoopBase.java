package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of a loop tree, like {@code llvm::LoopBase}. */
public abstract class LoopBase<L extends LoopBase<L>> {
  private final Block header;
  private final List<L> children = new ArrayList<>();
  private final List<Block> ownBlocks = new ArrayList<>();
  @Nullable L parent;
  int depth;

  // In preorder, this loop and those inside it have the numbers from first up to end.
  int first;
  int end;

  LoopBase(Block header) {
    this.header = header;
  }

  /** Numbers the loops of a complete tree, and adds them to {@code preorder}. */
  static <L extends LoopBase<L>> void number(List<L> outermost, List<L> preorder) {
    Deque<L> stack = new ArrayDeque<>(outermost);
    while (!stack.isEmpty()) {
      L loop = stack.pop();
      loop.first = preorder.size();
      loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
      preorder.add(loop);
      for (int index = loop.children().size() - 1; index >= 0; index--) {
        stack.push(loop.children().get(index));
      }
    }
    for (int index = preorder.size() - 1; index >= 0; index--) {
      List<L> inner = preorder.get(index).children();
      preorder.get(index).end = inner.isEmpty() ? index + 1 : inner.get(inner.size() - 1).end;
    }
  }

  /** Returns the block in which each iteration starts. */
  public final Block header() {
    return header;
  }

  public final @Nullable L parent() {
    return parent;
  }

  /** Returns the loops directly inside, in the order in which control reaches them. */
  public final List<L> children() {
    return children;
  }

  /** Returns the blocks that are in no inner loop, in reverse postorder. */
  public final List<Block> ownBlocks() {
    return ownBlocks;
  }

  /** Returns the nesting depth, which is 1 for an outermost loop. */
  public final int depth() {
    return depth;
  }

  /** Returns true if the other loop is this one or is nested in it. */
  public final boolean contains(@Nullable L other) {
    return other != null && first <= other.first && other.first < end;
  }
}
