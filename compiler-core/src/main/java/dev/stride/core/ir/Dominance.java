package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.DominatorTree;
import org.jspecify.annotations.Nullable;

/** Answers dominance queries across nested regions, like {@code mlir::DominanceInfo}. */
public final class Dominance {
  private Dominance() {}

  public static boolean isReachable(Block block) {
    return block.index() == 0 || block.parent().cfg().dominators().isReachable(block.index());
  }

  /**
   * Returns true if {@code value} properly dominates {@code user}, which may then take it as an
   * operand. Order does not matter in an unreachable block or within the block of a graph region.
   */
  public static boolean dominates(Value value, Operation user) {
    return value instanceof Constant
        || dominatesTrivially(value, user)
        || dominatesSlowly(value, user);
  }

  /** Returns true if {@code first} properly dominates {@code second} or an ancestor of it. */
  public static boolean properlyDominates(Operation first, Operation second) {
    Block defBlock = first.block();
    Operation ancestor = findAncestorOpInRegion(defBlock.parent(), second);
    return ancestor != null
        && (defBlock == ancestor.block()
            ? first.isBeforeInBlock(ancestor)
            : dominatesOtherBlock(defBlock, first, ancestor.block()));
  }

  /** Handles nine operands in ten, which are defined in the same block or the entry block. */
  private static boolean dominatesTrivially(Value value, Operation user) {
    Operation definition = value.definingOp();
    Block defBlock = definition == null ? null : definition.block;
    if (definition == null || defBlock == null) {
      return false;
    }
    return defBlock == user.block
        ? definition.isBeforeInBlock(user)
        : defBlock.index == 0
            && defBlock.parent == user.block().parent
            && definition.nextNode != null;
  }

  private static boolean dominatesSlowly(Value value, Operation user) {
    Block defBlock = definingBlock(value);
    Operation ancestor = defBlock == null ? null : findAncestorOpInRegion(defBlock.parent(), user);
    if (defBlock == null || ancestor == null) {
      return false;
    }
    Operation definition = value.definingOp();
    boolean dominates =
        defBlock == ancestor.block()
            ? definition == null
                || definition.isBeforeInBlock(ancestor)
                || defBlock.parent().isGraphRegion()
            : dominatesOtherBlock(defBlock, definition, ancestor.block());
    return dominates || !isReachable(ancestor.block());
  }

  /** Returns true if {@code value} is defined on the edge from one block to the other. */
  public static boolean dominatesEdge(Value value, Block source, Block target) {
    Operation terminator = source.terminator();
    if (value.definingOp() != terminator) {
      return dominates(value, terminator);
    }
    return !terminator.hasTrait(Trait.RESULT_ON_FIRST_EDGE)
        || terminator.successor(0) == target
        || !isReachable(source);
  }

  /** Returns the block that defines the value, or null if there is none or it was erased. */
  private static @Nullable Block definingBlock(Value value) {
    if (value instanceof OpResult result) {
      return result.owner().block;
    }
    return value instanceof BlockArgument argument ? argument.owner() : null;
  }

  /**
   * Returns {@code op} or its ancestor that is directly in {@code region}. Returns null if there is
   * none, or if an operation that is isolated from above lies in between.
   */
  public static @Nullable Operation findAncestorOpInRegion(Region region, Operation op) {
    Operation ancestor = op;
    while (ancestor.block().parent() != region) {
      ancestor = ancestor.parentOp();
      if (ancestor.hasTrait(Trait.ISOLATED_FROM_ABOVE) || !ancestor.isAttached()) {
        return null;
      }
    }
    return ancestor;
  }

  private static boolean dominatesOtherBlock(
      Block defBlock, @Nullable Operation definition, Block block) {
    if (definition != null && definition.hasTrait(Trait.RESULT_ON_FIRST_EDGE)) {
      return edgeDominates(defBlock, definition.successor(0), block);
    }
    return defBlock.index() == 0
        || defBlock.parent().cfg().dominators().dominates(defBlock.index(), block.index());
  }

  /** Returns true if the target dominates the block, and only back edges enter it otherwise. */
  private static boolean edgeDominates(Block source, Block target, Block block) {
    FlowGraph graph = source.parent().cfg();
    DominatorTree tree = graph.dominators();
    if (!tree.dominates(target.index(), block.index())) {
      return false;
    }
    int entries = 0;
    for (int index = 0; index < graph.predecessors().degree(target.index()); index++) {
      int predecessor = graph.predecessors().target(target.index(), index);
      if (tree.isReachable(predecessor) && !tree.dominates(target.index(), predecessor)) {
        entries++;
      }
    }
    return entries == 1 && tree.idom(target.index()) == source.index();
  }

  /** Returns an op of a graph region whose result is used before it or inside it, or null. */
  public static @Nullable Operation findUseBeforeDef(Region region) {
    Operation first = region.isEmpty() ? null : region.entry().front();
    for (Operation op = first; op != null; op = op.nextNode()) {
      for (int index = 0; index < op.numResults(); index++) {
        for (OpOperand use = op.result(index).firstUse(); use != null; use = use.nextUse()) {
          region.context().budget().tick();
          if (!op.isBeforeInBlock(requireNonNull(findAncestorOpInRegion(region, use.owner())))) {
            return op;
          }
        }
      }
    }
    return null;
  }
}
