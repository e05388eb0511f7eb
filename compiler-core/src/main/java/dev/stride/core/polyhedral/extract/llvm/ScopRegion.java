package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A single-entry single-exit region, with the loops that lie wholly inside it. It keeps what code
 * generation needs of the control flow, because by then the function has changed.
 *
 * <p>Its error blocks are assumed not to run. They belong to the original version of the region
 * alone, and may leave it for any block.
 */
public final class ScopRegion {
  private final DetectionContext context;
  private final Block entry;
  private final Block exit;
  private final List<Block> blocks = new ArrayList<>();
  private final Set<Block> members = new HashSet<>();
  private final Set<Block> errors = new HashSet<>();
  private final List<Block> exiting = new ArrayList<>();
  private final Map<Block, Block> dominators = new HashMap<>();
  private final Map<Block, Loop> innermost = new HashMap<>();
  private final Block exitDominator;
  private final Map<Loop, Integer> depths = new LinkedHashMap<>();

  /** Collects the blocks from an entry up to an exit, which must bound a region. */
  ScopRegion(DetectionContext context, Block entry, Block exit) {
    this(context, entry, exit, context::isSideExit);
    addSideExits();
    blocks.sort(Comparator.comparingInt(context::position));
  }

  private ScopRegion(
      DetectionContext context, Block entry, Block exit, Predicate<Block> isIgnored) {
    this.context = context;
    this.entry = entry;
    this.exit = exit;
    blocks.addAll(reachableFrom(List.of(entry), isIgnored.negate()));
    members.addAll(blocks);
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
      for (Block successor : block.terminator().successors()) {
        if (successor == exit) {
          exiting.add(block);
        }
      }
    }
    this.exitDominator = exiting.stream().reduce(this::commonDominator).orElse(entry);
  }

  /**
   * Returns the first blocks and those that they lead to through allowed ones, short of the exit.
   */
  private Set<Block> reachableFrom(List<Block> first, Predicate<Block> isAllowed) {
    Set<Block> reached = new LinkedHashSet<>(first);
    Deque<Block> pending = new ArrayDeque<>(first);
    while (!pending.isEmpty()) {
      for (Block successor : pending.pop().terminator().successors()) {
        context.budget.tick();
        if (successor != exit && isAllowed.test(successor) && reached.add(successor)) {
          pending.add(successor);
        }
      }
    }
    return reached;
  }

  /** Adds, as error blocks, the paths from side exits that nothing outside the region leads to. */
  private void addSideExits() {
    Set<Block> own =
        reachableFrom(blocks, block -> context.regions.liesBetween(entry, exit, block));
    List<Block> shared =
        own.stream()
            .filter(
                block ->
                    !members.contains(block)
                        && !own.containsAll(context.regions.predecessors(block)))
            .toList();
    own.removeAll(reachableFrom(shared, block -> own.contains(block) && !members.contains(block)));
    own.removeAll(members);
    blocks.addAll(own);
    members.addAll(own);
    errors.addAll(own);
  }

  /** Returns the smallest region without loops around a block, less the error blocks, or null. */
  @Nullable ScopRegion subregionAround(Block block) {
    SESERegion around = context.regions.innermost(block);
    Block end = around.exit();
    if (end == null || !contains(around.entry()) || !(end == exit || contains(end))) {
      return null;
    }
    ScopRegion subregion = new ScopRegion(context, around.entry(), end, this::isError);
    return (subregion.isAcyclic() && members.containsAll(subregion.blocks)) ? subregion : null;
  }

  Block commonDominator(Block first, Block second) {
    Block common = first;
    while (!context.dominates(common, second)) {
      common = context.dominatorOf(common);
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

  public DetectionContext context() {
    return context;
  }

  public Block entry() {
    return entry;
  }

  public Block exit() {
    return exit;
  }

  /** Returns its blocks in reverse postorder, with its error blocks. */
  public List<Block> blocks() {
    return blocks;
  }

  /** Returns the operations outside its error blocks, in reverse postorder. */
  public List<Operation> operations() {
    List<Operation> operations = new ArrayList<>();
    for (Block block : blocks) {
      for (Operation op = block.front(); op != null && !isError(block); op = op.nextNode()) {
        operations.add(op);
      }
    }
    context.budget.tick(operations.size());
    return operations;
  }

  public boolean contains(Block block) {
    return members.contains(block);
  }

  public boolean defines(Value value) {
    return value instanceof OpResult result && members.contains(result.parentBlock());
  }

  /** Returns true for a value that is computed on every path to the region. */
  boolean isBefore(Value value) {
    return !defines(value)
        && (!(value instanceof OpResult result)
            || (context.dominates(result.parentBlock(), entry)
                && !result.owner().hasTrait(Trait.TERMINATOR)));
  }

  /** Returns true if the model assumes that control does not get from the entry to a block. */
  public boolean isError(Block block) {
    return errors.contains(block) || (block != entry && block != exit && context.isSideExit(block));
  }

  public List<Block> normalSuccessors(Block block) {
    return Lists.filter(block.terminator().successors(), target -> !isError(target));
  }

  void addError(Block block) {
    errors.add(block);
  }

  /** Returns the source of each edge to the exit, apart from those behind a side exit. */
  public List<Block> exiting() {
    return exiting;
  }

  /** Returns true if a block runs whenever control goes from the entry to the exit. */
  public boolean alwaysRuns(Block block) {
    return context.dominates(block, exitDominator);
  }

  boolean isAcyclic() {
    return blocks.stream()
        .filter(block -> !isError(block))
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

  /** Returns the exit edges of one of its loops, apart from those from or to error blocks. */
  List<BlockOperand> exitsOf(Loop loop) {
    return context.loops.blocks(loop).stream()
        .filter(block -> contains(block) && !isError(block))
        .flatMap(block -> block.terminator().blockOperands().stream())
        .filter(
            edge -> !loop.contains(context.loops.loopOf(edge.target())) && !isError(edge.target()))
        .toList();
  }

  /** Returns true if a block of a loop dominates all of its latches. */
  boolean dominatesLatches(Block block, Loop loop) {
    return context.regions.predecessors(loop.header()).stream()
        .filter(source -> loop.contains(context.loops.loopOf(source)))
        .allMatch(latch -> context.dominates(block, latch));
  }
}
