package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.DominatorTree;
import org.jspecify.annotations.Nullable;

/** Whether a value has been computed by the time control reaches a place, across regions too. */
public final class Dominance {
  private Dominance() {}

  public static boolean isReachable(Block block) {
    return block.index() == 0 || block.region().graph().dominators().isReachable(block.index());
  }

  /** Whether {@code user} could take {@code value} as an operand. In dead code anything goes. */
  public static boolean isAvailableAt(Value value, Operation user) {
    return value instanceof Constant
        || isPlainlyAvailable(value, user)
        || isAvailableInGeneral(value, user);
  }

  /** Whether {@code first} has run by the time control reaches {@code second}, or what holds it. */
  public static boolean precedes(Operation first, Operation second) {
    Block home = first.block();
    Operation place = ancestorIn(home.region(), second);
    return place != null
        && (home == place.block()
            ? first.isBefore(place)
            : dominatesFromOutside(home, first, place.block()));
  }

  /** Nine operands in ten come from earlier in the same block, or from the entry block. */
  private static boolean isPlainlyAvailable(Value value, Operation user) {
    Operation definition = value.definingOp();
    Block home = definition == null ? null : definition.block;
    if (definition == null || home == null) {
      return false;
    }
    return home == user.block
        ? definition.isBefore(user)
        : home.index == 0 && home.region == user.block().region && definition.next != null;
  }

  private static boolean isAvailableInGeneral(Value value, Operation user) {
    Block home = definingBlock(value);
    Operation place = home == null ? null : ancestorIn(home.region(), user);
    if (home == null || place == null) {
      return false;
    }
    Operation definition = value.definingOp();
    boolean dominates =
        home == place.block()
            ? definition == null || definition.isBefore(place) || home.region().isUnordered()
            : dominatesFromOutside(home, definition, place.block());
    return dominates || !isReachable(place.block());
  }

  /** Whether {@code value} exists when control passes from {@code source} to {@code target}. */
  public static boolean isAvailableOnEdge(Value value, Block source, Block target) {
    Operation terminator = source.terminator();
    if (value.definingOp() != terminator) {
      return isAvailableAt(value, terminator);
    }
    return !terminator.is(Trait.RESULT_ON_FIRST_EDGE)
        || terminator.successor(0) == target
        || !isReachable(source);
  }

  /** Null for a value that is not, or no longer, part of any region. */
  private static @Nullable Block definingBlock(Value value) {
    if (value instanceof OpResult result) {
      return result.owner().block;
    }
    return value instanceof BlockArgument argument ? argument.owner() : null;
  }

  /** The operation of {@code region} that is or holds {@code op}, unless isolation intervenes. */
  public static @Nullable Operation ancestorIn(Region region, Operation op) {
    Operation ancestor = op;
    while (ancestor.block().region() != region) {
      ancestor = ancestor.parent();
      if (ancestor.is(Trait.ISOLATED) || !ancestor.isAttached()) {
        return null;
      }
    }
    return ancestor;
  }

  private static boolean dominatesFromOutside(
      Block home, @Nullable Operation definition, Block block) {
    if (definition != null && definition.is(Trait.RESULT_ON_FIRST_EDGE)) {
      return edgeDominates(home, definition.successor(0), block);
    }
    return home.index() == 0
        || home.region().graph().dominators().dominates(home.index(), block.index());
  }

  /** An edge dominates what its target does, if every other way into the target is a back edge. */
  private static boolean edgeDominates(Block source, Block target, Block block) {
    FlowGraph graph = source.region().graph();
    DominatorTree tree = graph.dominators();
    if (!tree.dominates(target.index(), block.index())) {
      return false;
    }
    int entrances = 0;
    for (int index = 0; index < graph.predecessors().degree(target.index()); index++) {
      int predecessor = graph.predecessors().target(target.index(), index);
      if (tree.isReachable(predecessor) && !tree.dominates(target.index(), predecessor)) {
        entrances++;
      }
    }
    return entrances == 1 && tree.parent(target.index()) == source.index();
  }

  /**
   * An operation whose result is used before it or inside it. Only an unordered region can have
   * one.
   */
  public static @Nullable Operation usedEarly(Region region) {
    for (Operation op = region.isEmpty() ? null : region.entry().first();
        op != null;
        op = op.next()) {
      for (int index = 0; index < op.resultCount(); index++) {
        for (Use use = op.result(index).firstUse(); use != null; use = use.next()) {
          region.context().budget().tick();
          if (!op.isBefore(requireNonNull(ancestorIn(region, use.owner())))) {
            return op;
          }
        }
      }
    }
    return null;
  }
}
