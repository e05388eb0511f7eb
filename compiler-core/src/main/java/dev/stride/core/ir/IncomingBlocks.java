package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a phi: the incoming block of each operand. {@link Phis} edits them in place, so
 * two phis must never share an instance.
 */
public final class IncomingBlocks implements Properties {
  /** Longer lists get a hash index, and lose their order when an entry is removed. */
  static final int MAX_UNINDEXED = 16;

  private List<Block> blocks;
  private boolean copied;
  private @Nullable Map<Block, TreeSet<Integer>> indices;

  public IncomingBlocks(List<Block> blocks) {
    this.blocks = blocks;
  }

  public static Block block(Operation phi, int operandIndex) {
    return ((IncomingBlocks) phi.properties()).blocks.get(operandIndex);
  }

  /** Returns the index of the last entry for the block, or -1 if there is none. */
  int indexOf(Block block) {
    if (indices == null && blocks.size() > MAX_UNINDEXED) {
      indices = new HashMap<>();
      IntStream.range(0, blocks.size()).forEach(this::addToIndex);
    }
    if (indices == null) {
      return blocks.lastIndexOf(block);
    }
    TreeSet<Integer> found = indices.get(block);
    return found == null || found.isEmpty() ? -1 : found.last();
  }

  /** Replaces an entry, or appends one if {@code index} is the size of the list. */
  void set(int index, Block block) {
    if (index == mutableBlocks().size()) {
      blocks.add(block);
    } else {
      removeFromIndex(index);
      blocks.set(index, block);
    }
    addToIndex(index);
  }

  void removeLast() {
    removeFromIndex(blocks.size() - 1);
    mutableBlocks().remove(blocks.size() - 1);
  }

  private List<Block> mutableBlocks() {
    if (!copied) {
      blocks = new ArrayList<>(blocks);
      copied = true;
    }
    return blocks;
  }

  private void addToIndex(int index) {
    if (indices != null) {
      indices.computeIfAbsent(blocks.get(index), key -> new TreeSet<>()).add(index);
    }
  }

  private void removeFromIndex(int index) {
    if (indices != null) {
      requireNonNull(indices.get(blocks.get(index))).remove(index);
    }
  }
}
