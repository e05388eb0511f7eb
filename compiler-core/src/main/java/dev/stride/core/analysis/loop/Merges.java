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

/** Tells each value's {@link Merge}. */
public final class Merges {
  private record Entry(Block source, Value value) {}

  private final LoopNest nest;
  private final Map<Operation, List<List<Value>>> forwarded = new HashMap<>();

  public Merges(LoopNest nest) {
    this.nest = nest;
  }

  /** The phis or the arguments of a block. */
  public static List<LocalValue> valuesOf(Block block) {
    return block.arguments().isEmpty()
        ? Phis.of(block).stream().<LocalValue>map(Operation::result).toList()
        : List.copyOf(block.arguments());
  }

  /** Null for a value that is computed, or that comes from where we cannot see. */
  public @Nullable Merge of(LocalValue value) {
    if (value instanceof BlockArgument argument) {
      return argument.owner() == argument.owner().region().entry()
          ? ofRegionArgument(argument)
          : ofBlockArgument(argument);
    }
    OpResult result = (OpResult) value;
    Operation op = result.owner();
    if (op.is(Trait.PHI)) {
      return join(value, entriesOf(op));
    }
    return op.regions().isEmpty() ? null : ofResult(result);
  }

  /** Null unless a phi has two entries, and a branch decides between them. */
  public static Formula.@Nullable Select selectionOf(Operation phi) {
    List<Entry> entries = phi.operandCount() == 2 ? entriesOf(phi) : List.of();
    return (entries.stream().allMatch(entry -> Dominance.isReachable(entry.source))
            && either(phi.block(), entries) instanceof Merge.Either either)
        ? either.selection()
        : null;
  }

  private static List<Entry> entriesOf(Operation phi) {
    List<Entry> entries = new ArrayList<>(phi.operandCount());
    for (int index = 0; index < phi.operandCount(); index++) {
      entries.add(new Entry(IncomingBlocks.block(phi, index), phi.operand(index)));
    }
    return entries;
  }

  private @Nullable Merge ofBlockArgument(BlockArgument argument) {
    List<Entry> entries = new ArrayList<>();
    for (BlockOperand edge = argument.owner().firstIncoming(); edge != null; edge = edge.next()) {
      if (!(edge.terminator().kind() instanceof BranchOpInterface)) {
        return null;
      }
      List<List<Value>> passed =
          forwarded.computeIfAbsent(edge.terminator(), BranchOpInterface::forwarded);
      entries.add(new Entry(edge.source(), passed.get(edge.index()).get(argument.index())));
    }
    return join(argument, entries);
  }

  private Merge join(LocalValue value, List<Entry> entries) {
    Block block = value.block();
    block.region().context().budget().tick(entries.size());
    entries.removeIf(entry -> !Dominance.isReachable(entry.source));
    NestedLoop loop = nest.loopOf(block);
    Merge merge =
        (loop != null && loop.header() == block) ? carried(loop, entries) : either(block, entries);
    if (merge != null) {
      return merge;
    }
    Set<Value> distinct = new LinkedHashSet<>();
    entries.forEach(entry -> distinct.add(entry.value));
    return new Merge.AnyOf(List.copyOf(distinct));
  }

  private @Nullable Merge carried(NestedLoop loop, List<Entry> entries) {
    Value initial = null;
    Value next = null;
    for (Entry entry : entries) {
      boolean repeats = loop.contains(nest.loopOf(entry.source));
      Value earlier = repeats ? next : initial;
      if (earlier != null && earlier != entry.value) {
        return null;
      }
      initial = repeats ? initial : entry.value;
      next = repeats ? entry.value : next;
    }
    return (initial == null || next == null) ? null : new Merge.Carried(loop, initial, next);
  }

  /** A diamond or a triangle: each edge of the dominator's branch leads to exactly one entry. */
  private static @Nullable Merge either(Block join, List<Entry> entries) {
    if (entries.size() != 2) {
      return null;
    }
    FlowGraph graph = join.region().graph();
    Block fork = graph.block(graph.dominators().parent(join.index()));
    ConditionalBranch branch = ConditionalBranch.ending(fork);
    for (int first = 0; branch != null && first < 2; first++) {
      Entry whenTrue = entries.get(first);
      Entry whenFalse = entries.get(1 - first);
      if (leadsTo(fork, branch.whenTrue(), whenTrue, join)
          && leadsTo(fork, branch.whenFalse(), whenFalse, join)) {
        return new Merge.Either(
            new Formula.Select(branch.condition(), whenTrue.value, whenFalse.value));
      }
    }
    return null;
  }

  private static boolean leadsTo(Block fork, @Nullable Block side, Entry entry, Block join) {
    if (side == null || side == join) {
      return side == join && entry.source == fork;
    }
    DominatorTree tree = join.region().graph().dominators();
    return tree.parent(side.index()) == fork.index()
        && tree.dominates(side.index(), entry.source.index())
        && ConditionalBranch.isOnlyEntrance(fork, side);
  }

  private @Nullable Merge ofRegionArgument(BlockArgument argument) {
    NestedLoop loop = nest.loopOf(argument.owner());
    Operation owner = argument.owner().region().owner();
    int index = argument.index();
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
    loop.header().region().context().budget().tick(levels);
    NestedLoop ancestor = loop;
    for (int level = 0; level < levels; level++) {
      ancestor = requireNonNull(ancestor.parent());
    }
    return ancestor;
  }

  private @Nullable Merge ofResult(OpResult result) {
    Operation op = result.owner();
    int index = result.index();
    NestedLoop loop = op.body().isEmpty() ? null : nest.loopOf(op.body().entry());
    if (op.is(Trait.LOOP) && loop != null && loop.operation() == op) {
      if (loop.shape() instanceof NestedLoop.Counting counting) {
        return index < counting.flow().initial().size()
            ? new Merge.Outcome(loop, loop.header().arguments().get(index + 1))
            : null;
      }
      return new Merge.Outcome(loop, yielded(op, 0, index + 1));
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
