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
 * All loops of a function as one tree, and its reachable values in an order in which they can be
 * computed.
 */
public final class LoopNest {
  private static final int BYTES_PER_STEP = 32;
  private static final int BYTES_PER_LOOP = 512;

  /**
   * The definition of a value, or with none, the entry into a loop.
   *
   * @param loop the innermost around the value, or the one that is entered
   */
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
    analyses
        .budget()
        .borrow((long) BYTES_PER_STEP * steps.size() + (long) BYTES_PER_LOOP * preorder.size());
  }

  /** Each step comes after those that dominate it. */
  public List<Step> steps() {
    return steps;
  }

  /** Each loop before those inside it. As in opt, outermost natural loops come last to first. */
  public List<NestedLoop> all() {
    return preorder;
  }

  /** Each loop after those inside it. */
  public List<NestedLoop> innermostFirst() {
    return preorder.stream()
        .sorted(
            Comparator.<NestedLoop>comparingInt(loop -> loop.end)
                .thenComparingInt(loop -> -loop.first))
        .toList();
  }

  /** The loops inside one, each before those inside it. */
  public List<NestedLoop> inside(NestedLoop loop) {
    return preorder.subList(loop.first + 1, loop.end);
  }

  /** The innermost loop that a block is in. */
  public @Nullable NestedLoop loopOf(Block block) {
    return innermost.get(block.id());
  }

  /** The operations of a block that make a condition true. */
  List<Operation> assumptionsIn(Block block) {
    return assumptions.getOrDefault(block, List.of());
  }

  private void visit(Region region, @Nullable NestedLoop around) {
    if (region.blockCount() == 1 && region.entry().firstIncoming() == null) {
      visit(region.entry(), around);
    } else if (!region.isEmpty()) {
      LoopInfo loops = analyses.get(LoopInfo.ANALYSIS, region);
      List<Block> blocks = region.graph().reversePostorder();
      blocks.forEach(block -> visit(block, enter(block, loops, around)));
      if (!loops.all().isEmpty()) {
        blocks.forEach(block -> noteEdges(block, around));
      }
    }
  }

  private @Nullable NestedLoop enter(Block block, LoopInfo loops, @Nullable NestedLoop around) {
    Loop natural = loops.loopOf(block);
    if (natural == null || natural.header() != block) {
      return natural == null ? around : loopOf(natural.header());
    }
    Loop parent = natural.parent();
    return open(
        block,
        new NestedLoop.Natural(new ArrayList<>()),
        parent == null ? around : loopOf(parent.header()));
  }

  private NestedLoop open(Block header, NestedLoop.Shape shape, @Nullable NestedLoop parent) {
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
    for (Operation op = block.first(); op != null; op = op.next()) {
      analyses.budget().tick();
      if (!op.regions().isEmpty() && !op.is(Trait.ISOLATED)) {
        visitRegions(op, loop);
      }
      for (int index = 0; index < op.resultCount(); index++) {
        steps.add(new Step(loop, op.result(index)));
      }
      if (op.resultCount() == 0 && DominatingConditions.assumedBy(op) != null) {
        assumptions.computeIfAbsent(block, key -> new ArrayList<>()).add(op);
      }
    }
  }

  private void visitRegions(Operation op, @Nullable NestedLoop around) {
    NestedLoop loop = around;
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Counted counted) {
      for (int index = 0; index < counted.dimensions().size(); index++) {
        loop = open(op.body().entry(), new NestedLoop.Counting(op, counted, index), loop);
      }
    } else if (flow instanceof RegionFlow.Repeated) {
      loop = open(op.body().entry(), new NestedLoop.Repeating(op), loop);
      loop.exiting.add(op.body().entry());
    }
    for (Region region : op.regions()) {
      visit(region, loop);
    }
  }

  /**
   * Finds the loops that a block leaves or repeats. One without successors is in none of its
   * region's.
   */
  private void noteEdges(Block block, @Nullable NestedLoop around) {
    for (Block successor : block.terminator().successors()) {
      NestedLoop loop = loopOf(block);
      NestedLoop target = loopOf(successor);
      if (target != null && target.header() == successor && !dominates(successor, block)) {
        target = target.parent();
      }
      for (; loop != null && loop != target && loop != around; loop = loop.parent()) {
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
    return block.region().graph().dominators().dominates(dominator.index(), block.index());
  }

  private static void addOnce(List<Block> blocks, Block block) {
    if (blocks.isEmpty() || blocks.get(blocks.size() - 1) != block) {
      blocks.add(block);
    }
  }
}
