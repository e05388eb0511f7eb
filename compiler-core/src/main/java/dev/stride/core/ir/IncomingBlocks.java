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
  static final int LONGEST_SEARCHED = 16;

  private List<Block> blocks;
  private boolean copied;
  private @Nullable Map<Block, TreeSet<Integer>> places;

  public IncomingBlocks(List<Block> blocks) {
    this.blocks = blocks;
  }

  public static Block block(Operation phi, int operandIndex) {
    return ((IncomingBlocks) phi.properties()).blocks.get(operandIndex);
  }

  /** Returns the index of the last entry for the block, or -1 if there is none. */
  int indexOf(Block block) {
    if (places == null && blocks.size() > LONGEST_SEARCHED) {
      places = new HashMap<>();
      IntStream.range(0, blocks.size()).forEach(this::index);
    }
    if (places == null) {
      return blocks.lastIndexOf(block);
    }
    TreeSet<Integer> own = places.get(block);
    return own == null || own.isEmpty() ? -1 : own.last();
  }

  /** Replaces an entry, or appends one if {@code index} is the size of the list. */
  void set(int index, Block block) {
    if (index == editable().size()) {
      blocks.add(block);
    } else {
      forget(index);
      blocks.set(index, block);
    }
    index(index);
  }

  void removeLast() {
    forget(blocks.size() - 1);
    editable().remove(blocks.size() - 1);
  }

  private List<Block> editable() {
    if (!copied) {
      blocks = new ArrayList<>(blocks);
      copied = true;
    }
    return blocks;
  }

  private void index(int index) {
    if (places != null) {
      places.computeIfAbsent(blocks.get(index), key -> new TreeSet<>()).add(index);
    }
  }

  private void forget(int index) {
    if (places != null) {
      requireNonNull(places.get(blocks.get(index))).remove(index);
    }
  }
}
