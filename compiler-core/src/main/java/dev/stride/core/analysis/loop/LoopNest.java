package dev.stride.core.analysis.loop;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.IdMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All loops of a function as one tree, whether natural loops or loop ops, and its reachable values
 * in dominance order. Unlike {@code llvm::LoopNest}, it covers the whole function.
 */
public final class LoopNest {
  private static final int BYTES_PER_STEP = 32;
  private static final int BYTES_PER_LOOP = 512;

  /** A value and its innermost loop or, if the value is null, the entry into a loop. */
  public record Step(@Nullable NestedLoop loop, @Nullable LocalValue value) {}

  private final AnalysisManager analyses;
  private final List<Step> steps = new ArrayList<>();
  private final List<NestedLoop> outermost = new ArrayList<>();
  private final List<NestedLoop> preorder = new ArrayList<>();
  private final IdMap<NestedLoop> innermost = new IdMap<>(0);
  private final Map<Block, List<Operation>> assumptions = new HashMap<>();

  public LoopNest(Region body, AnalysisManager analyses) {
    this.analyses = analyses;
    visit(body, null);
    if (outermost.stream().allMatch(loop -> loop.shape() instanceof NestedLoop.Natural)) {
      Collections.reverse(outermost);
    }
    LoopBase.number(outermost, preorder);
    analyses.budget().borrow((long) BYTES_PER_STEP * steps.size());
  }

  /** Returns the definitions and loop entries, each after those that dominate it. */
  public List<Step> steps() {
    return steps;
  }

  /** Returns all loops in preorder. As in opt, outermost natural loops come last to first. */
  public List<NestedLoop> all() {
    return preorder;
  }

  /** Returns all loops in postorder. */
  public List<NestedLoop> innermostFirst() {
    return preorder.stream()
        .sorted(
            Comparator.<NestedLoop>comparingInt(loop -> loop.end)
                .thenComparingInt(loop -> -loop.first))
        .toList();
  }

  /** Returns the loops nested in a loop, in preorder. */
  public List<NestedLoop> inside(NestedLoop loop) {
    return preorder.subList(loop.first + 1, loop.end);
  }

  /** Returns the innermost loop that contains a block, or null. */
  public @Nullable NestedLoop loopOf(Block block) {
    return innermost.get(block.id());
  }

  /** Returns the operations of a block that assume or assert a condition. */
  List<Operation> assumptionsIn(Block block) {
    return assumptions.getOrDefault(block, List.of());
  }

  private void visit(Region region, @Nullable NestedLoop outer) {
    if (region.numBlocks() == 1 && region.entry().firstUse() == null) {
      visit(region.entry(), outer);
    } else if (!region.isEmpty()) {
      LoopInfo loops = analyses.get(LoopInfo.ANALYSIS, region);
      List<Block> blocks = region.cfg().reversePostorder();
      blocks.forEach(block -> visit(block, enter(block, loops, outer)));
      if (!loops.all().isEmpty()) {
        blocks.forEach(block -> classifyEdges(block, outer));
      }
    }
  }

  private @Nullable NestedLoop enter(Block block, LoopInfo loops, @Nullable NestedLoop outer) {
    Loop natural = loops.loopOf(block);
    if (natural == null || natural.header() != block) {
      return natural == null ? outer : loopOf(natural.header());
    }
    Loop parent = natural.parent();
    return open(
        block,
        new NestedLoop.Natural(new ArrayList<>()),
        parent == null ? outer : loopOf(parent.header()));
  }

  private NestedLoop open(Block header, NestedLoop.Shape shape, @Nullable NestedLoop parent) {
    analyses.budget().borrow(BYTES_PER_LOOP);
    NestedLoop loop = new NestedLoop(header, shape, parent, steps.size());
    (parent == null ? outermost : parent.children()).add(loop);
    steps.add(new Step(loop, null));
    return loop;
  }

  private void visit(Block block, @Nullable NestedLoop loop) {
    if (loop != null) {
      innermost.put(block.id(), loop);
      loop.ownBlocks().add(block);
    }
    block.arguments().forEach(argument -> steps.add(new Step(loop, argument)));
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      analyses.budget().tick();
      if (!op.regions().isEmpty() && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
        visitRegions(op, loop);
      }
      for (int index = 0; index < op.numResults(); index++) {
        steps.add(new Step(loop, op.result(index)));
      }
      if (op.numResults() == 0 && DominatingConditions.assumedBy(op) != null) {
        assumptions.computeIfAbsent(block, key -> new ArrayList<>()).add(op);
      }
    }
  }

  private void visitRegions(Operation op, @Nullable NestedLoop outer) {
    NestedLoop loop = outer;
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Counted counted) {
      for (int index = 0; index < counted.dimensions().size(); index++) {
        loop = open(op.body().entry(), new NestedLoop.Counting(op, counted, index), loop);
      }
    } else if (flow instanceof RegionFlow.While) {
      loop = open(op.body().entry(), new NestedLoop.While(op), loop);
      loop.exiting.add(op.body().entry());
    }
    for (Region region : op.regions()) {
      visit(region, loop);
    }
  }

  /** Records a block as an exiting block of the loops that it leaves, and as a latch. */
  private void classifyEdges(Block block, @Nullable NestedLoop outer) {
    for (Block successor : block.terminator().successors()) {
      NestedLoop loop = loopOf(block);
      NestedLoop target = loopOf(successor);
      if (target != null && target.header() == successor && !dominates(successor, block)) {
        target = target.parent();
      }
      for (; loop != null && loop != target && loop != outer; loop = loop.parent()) {
        analyses.budget().tick();
        addOnce(loop.exiting, block);
      }
      if (loop != null
          && loop.header() == successor
          && loop.shape() instanceof NestedLoop.Natural natural) {
        addOnce(natural.latches(), block);
      }
    }
  }

  static boolean dominates(Block dominator, Block block) {
    return block.parent().cfg().dominators().dominates(dominator.index(), block.index());
  }

  private static void addOnce(List<Block> blocks, Block block) {
    if (blocks.isEmpty() || blocks.get(blocks.size() - 1) != block) {
      blocks.add(block);
    }
  }
}
