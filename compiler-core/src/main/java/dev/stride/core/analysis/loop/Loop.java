package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that it dominates and that can return to it. */
public final class Loop {
  private final Block header;
  private final List<Loop> children = new ArrayList<>();

  final List<Block> ownBlocks = new ArrayList<>();

  @Nullable Loop parent;
  int depth;

  // The loop and those inside it are numbered from first up to end.
  int first;
  int end;

  Loop(Block header) {
    this.header = header;
  }

  public Block header() {
    return header;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  /** The loops directly inside, in the order that control reaches them. */
  public List<Loop> children() {
    return children;
  }

  /** The blocks that are in no inner loop, in reverse postorder. */
  public List<Block> ownBlocks() {
    return ownBlocks;
  }

  /** 1 for an outermost loop. */
  public int depth() {
    return depth;
  }

  /** A loop contains itself. */
  public boolean contains(@Nullable Loop other) {
    return other != null && first <= other.first && other.first < end;
  }
}
