package dev.stride.core.analysis.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.DominatorTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Classifies phis, block arguments and results of ops with regions as a {@link Merge}. */
public final class Merges {
  private record Incoming(Block source, Value value) {}

  private final LoopNest nest;
  private final Map<Operation, List<List<Value>>> forwarded = new HashMap<>();

  public Merges(LoopNest nest) {
    this.nest = nest;
  }

  /** Returns the arguments of a block, or else its phis. */
  public static List<LocalValue> valuesOf(Block block) {
    return block.arguments().isEmpty()
        ? Phis.of(block).stream().<LocalValue>map(Operation::result).toList()
        : List.copyOf(block.arguments());
  }

  /** Returns null for a value that is computed, or whose sources are not known. */
  public @Nullable Merge of(LocalValue value) {
    if (value instanceof BlockArgument argument) {
      return argument.owner() == argument.owner().parent().entry()
          ? ofRegionArgument(argument)
          : ofBlockArgument(argument);
    }
    OpResult result = (OpResult) value;
    Operation op = result.owner();
    if (op.hasTrait(Trait.PHI)) {
      return join(value, incomingOf(op));
    }
    return op.regions().isEmpty() ? null : ofResult(result);
  }

  /** Returns the select that a phi is equivalent to, or null if no branch decides it. */
  public static Formula.@Nullable Select selectionOf(Operation phi) {
    List<Incoming> incoming = phi.numOperands() == 2 ? incomingOf(phi) : List.of();
    return (incoming.stream().allMatch(each -> Dominance.isReachable(each.source))
            && either(phi.block(), incoming) instanceof Merge.Either either)
        ? either.selection()
        : null;
  }

  private static List<Incoming> incomingOf(Operation phi) {
    List<Incoming> incoming = new ArrayList<>(phi.numOperands());
    for (int index = 0; index < phi.numOperands(); index++) {
      incoming.add(new Incoming(IncomingBlocks.block(phi, index), phi.operand(index)));
    }
    return incoming;
  }

  private @Nullable Merge ofBlockArgument(BlockArgument argument) {
    List<Incoming> incoming = new ArrayList<>();
    for (BlockOperand edge = argument.owner().firstUse(); edge != null; edge = edge.nextUse()) {
      if (!(edge.owner().kind() instanceof BranchOpInterface)) {
        return null;
      }
      List<List<Value>> passed =
          forwarded.computeIfAbsent(edge.owner(), BranchOpInterface::forwarded);
      incoming.add(
          new Incoming(edge.source(), passed.get(edge.operandNumber()).get(argument.argNumber())));
    }
    return join(argument, incoming);
  }

  private Merge join(LocalValue value, List<Incoming> incoming) {
    Block block = value.parentBlock();
    block.parent().context().budget().tick(incoming.size());
    incoming.removeIf(each -> !Dominance.isReachable(each.source));
    NestedLoop loop = nest.loopOf(block);
    Merge merge =
        (loop != null && loop.header() == block)
            ? carried(loop, incoming)
            : either(block, incoming);
    if (merge != null) {
      return merge;
    }
    Set<Value> distinct = new LinkedHashSet<>();
    incoming.forEach(each -> distinct.add(each.value));
    return new Merge.AnyOf(List.copyOf(distinct));
  }

  private @Nullable Merge carried(NestedLoop loop, List<Incoming> incoming) {
    Value initial = null;
    Value next = null;
    for (Incoming each : incoming) {
      boolean repeats = loop.contains(nest.loopOf(each.source));
      Value earlier = repeats ? next : initial;
      if (earlier != null && earlier != each.value) {
        return null;
      }
      initial = repeats ? initial : each.value;
      next = repeats ? each.value : next;
    }
    return (initial == null || next == null) ? null : new Merge.Carried(loop, initial, next);
  }

  /** Matches a diamond or a triangle, where each edge of a branch leads to one incoming value. */
  private static @Nullable Merge either(Block join, List<Incoming> incoming) {
    if (incoming.size() != 2) {
      return null;
    }
    FlowGraph graph = join.parent().cfg();
    Block fork = graph.block(graph.dominators().idom(join.index()));
    ConditionalBranch branch = ConditionalBranch.of(fork);
    for (int first = 0; branch != null && first < 2; first++) {
      Incoming whenTrue = incoming.get(first);
      Incoming whenFalse = incoming.get(1 - first);
      if (leadsTo(fork, branch.whenTrue(), whenTrue, join)
          && leadsTo(fork, branch.whenFalse(), whenFalse, join)) {
        return new Merge.Either(
            new Formula.Select(branch.condition(), whenTrue.value, whenFalse.value));
      }
    }
    return null;
  }

  private static boolean leadsTo(Block fork, @Nullable Block side, Incoming each, Block join) {
    if (side == null || side == join) {
      return side == join && each.source == fork;
    }
    DominatorTree tree = join.parent().cfg().dominators();
    return tree.idom(side.index()) == fork.index()
        && tree.dominates(side.index(), each.source.index())
        && ConditionalBranch.edgeDominates(fork, side);
  }

  private @Nullable Merge ofRegionArgument(BlockArgument argument) {
    NestedLoop loop = nest.loopOf(argument.owner());
    Operation owner = argument.owner().parent().parentOp();
    int index = argument.argNumber();
    if (loop == null || loop.operation() != owner || loop.shape() instanceof NestedLoop.Natural) {
      return null;
    } else if (loop.shape() instanceof NestedLoop.Counting counting) {
      int carried = index - counting.flow().dimensions().size();
      if (carried < 0) {
        return new Merge.Counter(ancestor(loop, -1 - carried));
      }
      List<Value> initial = counting.flow().initial();
      return carried < initial.size()
          ? new Merge.Carried(loop, initial.get(carried), yielded(owner, 0, carried))
          : null;
    }
    return argument.owner() == loop.header()
        ? new Merge.Carried(loop, owner.operand(index), yielded(owner, 1, index))
        : new Merge.Passed(yielded(owner, 0, index + 1));
  }

  private NestedLoop ancestor(NestedLoop loop, int levels) {
    loop.header().parent().context().budget().tick(levels);
    NestedLoop ancestor = loop;
    for (int level = 0; level < levels; level++) {
      ancestor = requireNonNull(ancestor.parent());
    }
    return ancestor;
  }

  private @Nullable Merge ofResult(OpResult result) {
    Operation op = result.owner();
    int index = result.resultNumber();
    NestedLoop loop = op.body().isEmpty() ? null : nest.loopOf(op.body().entry());
    if (op.hasTrait(Trait.LOOP) && loop != null && loop.operation() == op) {
      if (loop.shape() instanceof NestedLoop.Counting counting) {
        return index < counting.flow().initial().size()
            ? new Merge.ExitValue(loop, loop.header().arguments().get(index + 1))
            : null;
      }
      return new Merge.ExitValue(loop, yielded(op, 0, index + 1));
    }
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Conditional conditional) {
      return new Merge.Either(
          new Formula.Select(
              conditional.condition(), yielded(op, 0, index), yielded(op, 1, index)));
    }
    return flow instanceof RegionFlow.Constrained
        ? new Merge.AnyOf(List.of(yielded(op, 0, index), yielded(op, 1, index)))
        : null;
  }

  private static Value yielded(Operation op, int region, int index) {
    return op.regions().get(region).entry().terminator().operand(index);
  }
}
