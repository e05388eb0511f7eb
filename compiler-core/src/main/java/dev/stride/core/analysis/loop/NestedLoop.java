package dev.stride.core.analysis.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop, a loop operation, or one dimension of a parallel loop operation. */
public final class NestedLoop extends LoopBase<NestedLoop> {
  /** The kind of a loop, with the facts that only that kind has. */
  public sealed interface Shape {}

  /** A natural loop of blocks. */
  public record Natural(List<Block> latches) implements Shape {}

  /** One dimension of a counted loop op. The header is the body, so it may never be entered. */
  public record Counting(Operation op, RegionFlow.Counted flow, int index) implements Shape {
    public RegionFlow.Dimension dimension() {
      return flow.dimensions().get(index);
    }

    public BlockArgument counter() {
      return op.body().entry().arguments().get(index);
    }
  }

  /** A while loop, as {@link RegionFlow.While} describes it. */
  public record While(Operation op) implements Shape {}

  private final Shape shape;
  private final int position;
  final List<Block> exiting = new ArrayList<>();

  NestedLoop(Block header, Shape shape, @Nullable NestedLoop parent, int position) {
    super(header);
    this.shape = shape;
    this.parent = parent;
    this.position = position;
  }

  /** Returns the depth of a loop, or 0 for null. */
  public static int depthOf(@Nullable NestedLoop loop) {
    return loop == null ? 0 : loop.depth;
  }

  public Shape shape() {
    return shape;
  }

  /** Returns the exiting blocks in dominance order. A counting loop has none. */
  public List<Block> exiting() {
    return exiting;
  }

  /** Returns the index of the loop's entry in {@link LoopNest#steps}. */
  public int position() {
    return position;
  }

  /** Returns the index of the loop in {@link LoopNest#all}. */
  public int index() {
    return first;
  }

  /** Returns the loop operation, or the first operation of a natural loop's header. */
  public Operation operation() {
    return shape instanceof Natural
        ? requireNonNull(header().front())
        : header().parent().parentOp();
  }

  /** Returns the op that remarks point at. That is never a phi, which has no source location. */
  public Operation remarkAnchor() {
    return shape instanceof Natural ? header().terminator() : operation();
  }

  /** Returns true if the block runs in each iteration that is followed by another. */
  public boolean dominatesLatches(Block block) {
    if (shape instanceof Natural natural) {
      return block.parent() == header().parent()
          && natural.latches.stream().allMatch(latch -> LoopNest.dominates(block, latch));
    }
    return block.parent().parentOp() == operation();
  }

  /** Returns true if an operation could use the arguments or phis of the header. */
  public boolean isVisibleAt(Operation user) {
    Operation place = Dominance.findAncestorOpInRegion(header().parent(), user);
    return place != null && LoopNest.dominates(header(), place.block());
  }

  /** Returns the name of the header or, for a loop op, of its counter or first argument. */
  public String name(Notation notation) {
    if (shape instanceof Natural) {
      return notation.describe(header());
    }
    int index = shape instanceof Counting counting ? counting.index : 0;
    return header().arguments().isEmpty()
        ? notation.describe(operation())
        : notation.describe(header().arguments().get(index));
  }

  /** Returns the position, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return position;
  }
}
