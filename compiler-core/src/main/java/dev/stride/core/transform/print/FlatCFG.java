package dev.stride.core.transform.print;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.ConditionalBranch;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.SwitchOpInterface;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The control flow of a function as one flat graph. An operation with regions ends a node, which
 * leads into its regions, and these lead to a node with the rest of the block.
 */
public final class FlatCFG {
  private static final int BYTES_PER_NODE = 320;

  /**
   * An edge.
   *
   * @param when for a two-way branch, the condition value that takes it
   * @param label for a switch, the value that takes it, or {@code default}
   */
  record Edge(Node target, @Nullable Boolean when, @Nullable String label) {}

  /** A sequence of consecutive operations in one block. */
  static final class Node {
    final int index;
    final Block block;
    final boolean startsBlock;
    final List<Operation> operations = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();

    private Node(int index, Block block, boolean startsBlock) {
      this.index = index;
      this.block = block;
      this.startsBlock = startsBlock;
    }
  }

  private final List<Node> nodes = new ArrayList<>();
  private final Map<Block, Node> starts = new HashMap<>();

  /** The nodes before and after each operation with regions. */
  private final Map<Operation, List<Node>> around = new HashMap<>();

  public FlatCFG(Region body) {
    add(body);
  }

  /**
   * Returns the indices of the nodes from the regions of one operation to those of a later one in
   * its block.
   */
  public List<Integer> nodesInside(Operation first, Operation last) {
    List<Node> start = around.get(first);
    List<Node> end = around.get(last);
    return (start == null || end == null)
        ? List.of()
        : IntStream.range(start.get(0).index + 1, end.get(1).index).boxed().toList();
  }

  /** Returns the nodes in textual order. */
  List<Node> nodes() {
    return nodes;
  }

  /** Adds a region's nodes, and returns those through which control leaves it. */
  private List<Node> add(Region region) {
    List<Node> ends = new ArrayList<>();
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      ends.add(add(block));
    }
    ends.forEach(this::followBranch);
    ends.removeIf(end -> !end.edges.isEmpty());
    return ends;
  }

  private Node add(Block block) {
    Node node = newNode(block, true);
    starts.put(block, node);
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      block.parent().context().budget().tick();
      if (!op.hasTrait(Trait.DEBUG)) {
        node.operations.add(op);
      }
      if (!op.regions().isEmpty() && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
        node = addRegions(op, node);
      }
    }
    return node;
  }

  private Node newNode(Block block, boolean startsBlock) {
    block.parent().context().budget().borrow(BYTES_PER_NODE);
    Node node = new Node(nodes.size(), block, startsBlock);
    nodes.add(node);
    return node;
  }

  private void followBranch(Node end) {
    Operation last = end.block.back();
    List<Block> successors = last == null ? List.of() : last.successors();
    boolean tests = successors.size() == 2 && ConditionalBranch.of(end.block) != null;
    if (last != null && !successors.isEmpty()) {
      branch(end, last, successors.stream().map(this::startOf).toList(), tests);
    }
  }

  private static void branch(Node source, Operation op, List<Node> targets, boolean tests) {
    List<BigInteger> cases = SwitchOpInterface.caseValuesOf(op);
    for (int index = 0; index < targets.size(); index++) {
      String label =
          cases == null ? null : index == 0 ? "default" : cases.get(index - 1).toString();
      source.edges.add(new Edge(targets.get(index), tests ? index == 0 : null, label));
    }
  }

  private Node startOf(Block block) {
    return requireNonNull(starts.get(block));
  }

  /** Adds the regions of an operation, and returns the node that follows it. */
  private Node addRegions(Operation op, Node before) {
    List<List<Node>> exits = op.regions().stream().map(this::add).toList();
    Node after = newNode(before.block, false);
    around.put(op, List.of(before, after));
    List<Node> entries =
        op.regions().stream()
            .map(region -> region.isEmpty() ? after : startOf(region.entry()))
            .toList();
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.While) {
      connect(List.of(before), entries.get(0), null);
      connect(exits.get(0), entries.get(1), true);
      connect(exits.get(0), after, false);
      connect(exits.get(1), entries.get(0), null);
    } else if (flow instanceof RegionFlow.Counted) {
      for (List<Node> sources : List.of(List.of(before), exits.get(0))) {
        connect(sources, entries.get(0), null);
        connect(sources, after, null);
      }
    } else {
      branch(before, op, entries, flow != null);
      exits.forEach(ends -> connect(ends, after, null));
    }
    return after;
  }

  private static void connect(List<Node> sources, Node target, @Nullable Boolean when) {
    sources.forEach(source -> source.edges.add(new Edge(target, when, null)));
  }
}
