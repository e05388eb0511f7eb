package dev.stride.core.validate;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The block coverage of a function, including the blocks of nested regions. */
final class Coverage {
  private final Set<Block> all = new LinkedHashSet<>();
  private final Set<Block> covered = new HashSet<>();

  Coverage(Operation function) {
    add(function);
  }

  private void add(Operation owner) {
    for (Region region : owner.regions()) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        if (Dominance.isReachable(block)
            && !(block.front() == null && owner.hasTrait(Trait.GRAPH_REGION))) {
          all.add(block);
        }
      }
      region.forEachOperation(this::add);
    }
  }

  void cover(Set<Block> reached) {
    reached.stream().filter(all::contains).forEach(covered::add);
  }

  int covered() {
    return covered.size();
  }

  int total() {
    return all.size();
  }

  boolean isComplete() {
    return covered.size() == all.size();
  }

  /** Returns the blocks that are not covered, in textual order. */
  Stream<Block> missed() {
    return all.stream().filter(block -> !covered.contains(block));
  }
}
