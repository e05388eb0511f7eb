package dev.stride.core.analysis.cfg;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Lists the operations of a function that pass a test, each after those that dominate it. */
public final class DominanceOrder {
  /** The operations in code where definitions come before their uses. */
  public final List<Operation> regular = new ArrayList<>();

  /** The operations in unreachable or unordered code, where values may depend on each other. */
  public final List<Operation> irregular = new ArrayList<>();

  private final Predicate<Operation> isWanted;

  public DominanceOrder(Operation function, Predicate<Operation> isWanted) {
    this.isWanted = isWanted;
    collect(function.body(), regular);
  }

  /** Returns the reachable blocks of a region, each after its dominators. */
  public static List<Block> blocksOf(Region region) {
    return region.numBlocks() > 1
        ? region.cfg().reversePostorder()
        : region.isEmpty() ? List.of() : List.of(region.entry());
  }

  private void collect(Region region, List<Operation> into) {
    boolean hasOrder = !region.isGraphRegion() || Dominance.findUseBeforeDef(region) == null;
    blocksOf(region).forEach(block -> collect(block, hasOrder ? into : irregular));
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      if (!Dominance.isReachable(block)) {
        collect(block, irregular);
      }
    }
  }

  private void collect(Block block, List<Operation> into) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      block.parent().context().budget().tick();
      if (isWanted.test(op)) {
        into.add(op);
      }
      for (int index = 0;
          index < op.regions().size() && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE);
          index++) {
        collect(op.regions().get(index), into);
      }
    }
  }
}
