package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A single-entry single-exit region, with the loops that lie wholly inside it. It keeps what code
 * generation needs of the control flow, because by then the function has changed.
 */
public final class ScopRegion {

  private final DetectionContext context;
  private final Block entry;
  private final Block exit;
  private final List<Block> blocks = new ArrayList<>();
  private final Set<Block> members = new HashSet<>();
  private final List<Block> exiting = new ArrayList<>();
  private final Map<Block, Block> dominators = new HashMap<>();
  private final Map<Block, Loop> innermost = new HashMap<>();
  private final Block exitDominator;
  private final Map<Loop, Integer> depths = new LinkedHashMap<>();

  /** Collects the blocks from an entry up to an exit, which must bound a region. */
  public ScopRegion(DetectionContext context, Block entry, Block exit) {
    this.context = context;
    this.entry = entry;
    this.exit = exit;
    collectBlocks();
    blocks.sort(Comparator.comparingInt(context::position));
    for (Block block : blocks) {
      Loop loop = context.loops.loopOf(block);
      if (loop != null && loop.header() == block && !loop.contains(context.loops.loopOf(exit))) {
        depths.put(loop, depths.getOrDefault(loop.parent(), 0) + 1);
      }
      if (loop != null && depths.containsKey(loop)) {
        innermost.put(block, loop);
      }
      if (block != entry) {
        dominators.put(block, context.dominatorOf(block));
      }
      block.terminator().successors().stream()
          .filter(exit::equals)
          .forEach(target -> exiting.add(block));
    }
    this.exitDominator = exiting.stream().reduce(this::commonDominator).orElse(entry);
  }

  private Block commonDominator(Block first, Block second) {
    Block common = first;
    while (!context.dominates(common, second)) {
      common = dominatorOf(common);
    }
    return common;
  }

  /** Returns the immediate dominator of one of its blocks other than the entry. */
  public Block dominatorOf(Block block) {
    return requireNonNull(dominators.get(block));
  }

  /** Returns the nearest common dominator of the exiting blocks. */
  public Block exitDominator() {
    return exitDominator;
  }

  private void collectBlocks() {
    Set<Block> deadEnds = new LinkedHashSet<>();
    add(entry);
    for (int index = 0; index < blocks.size(); index++) {
      for (Block successor : blocks.get(index).terminator().successors()) {
        context.budget.tick();
        if (context.isDeadEnd(successor)) {
          deadEnds.add(successor);
        } else if (successor != exit) {
          add(successor);
        }
      }
    }
    deadEnds.stream()
        .filter(end -> members.containsAll(context.regions.predecessors(end)))
        .forEach(this::add);
  }

  private void add(Block block) {
    if (members.add(block)) {
      blocks.add(block);
    }
  }

  public DetectionContext context() {
    return context;
  }

  public Block entry() {
    return entry;
  }

  public Block exit() {
    return exit;
  }

  /** Returns its blocks in reverse postorder, with the dead ends that only it leads to. */
  public List<Block> blocks() {
    return blocks;
  }

  public boolean contains(Block block) {
    return members.contains(block);
  }

  public boolean defines(Value value) {
    return value instanceof OpResult result && members.contains(result.parentBlock());
  }

  /** Returns the source of each edge to the exit. */
  public List<Block> exiting() {
    return exiting;
  }

  /** Returns true if a block runs whenever control goes from the entry to the exit. */
  public boolean alwaysRuns(Block block) {
    return context.dominates(block, exitDominator);
  }

  public boolean isAcyclic() {
    return blocks.stream()
        .flatMap(block -> block.terminator().blockOperands().stream())
        .noneMatch(
            edge ->
                contains(edge.target())
                    && context.position(edge.target()) <= context.position(edge.source()));
  }

  /** Returns its loops, outer ones first. */
  public Set<Loop> loops() {
    return depths.keySet();
  }

  /** Returns the innermost of its loops around a block, or null if there is none. */
  public @Nullable Loop loopOf(Block block) {
    return innermost.get(block);
  }

  public @Nullable Loop parentOf(Loop loop) {
    return depths.containsKey(loop.parent()) ? loop.parent() : null;
  }

  public boolean isHeader(Block block) {
    Loop loop = loopOf(block);
    return loop != null && loop.header() == block;
  }

  /** Returns the depth of a loop within the region, which is 0 for null. */
  public int depthOf(@Nullable Loop loop) {
    return depths.getOrDefault(loop, 0);
  }

  public int depth() {
    return depths.values().stream().max(Comparator.naturalOrder()).orElse(0);
  }

  /** Returns the exit edges of one of its loops, apart from those to dead ends. */
  List<BlockOperand> exitsOf(Loop loop) {
    return context.loops.blocks(loop).stream()
        .flatMap(block -> block.terminator().blockOperands().stream())
        .filter(edge -> !loop.contains(context.loops.loopOf(edge.target())))
        .filter(edge -> !context.isDeadEnd(edge.target()))
        .toList();
  }

  /** Returns true if a block of a loop dominates all of its latches. */
  boolean dominatesLatches(Block block, Loop loop) {
    return context.regions.predecessors(loop.header()).stream()
        .filter(source -> loop.contains(context.loops.loopOf(source)))
        .allMatch(latch -> context.dominates(block, latch));
  }
}
