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

/** A natural loop, a loop operation, or one dimension of a parallel loop. */
public final class NestedLoop extends LoopBase<NestedLoop> {
  /** What kind of loop it is. */
  public sealed interface Shape {}

  /** A cycle of blocks. */
  public record Natural(List<Block> latches) implements Shape {}

  /**
   * Its header is its body, so it is only entered if it runs at least once.
   *
   * @param index which of the operation's dimensions it is
   */
  public record Counting(Operation op, RegionFlow.Counted flow, int index) implements Shape {
    public RegionFlow.Dimension dimension() {
      return flow.dimensions().get(index);
    }

    public BlockArgument counter() {
      return op.body().entry().arguments().get(index);
    }
  }

  /** As {@link RegionFlow.Repeated}. */
  public record Repeating(Operation op) implements Shape {}

  private final Shape shape;
  private final int position;
  final List<Block> exiting = new ArrayList<>();

  NestedLoop(Block header, Shape shape, @Nullable NestedLoop parent, int position) {
    super(header);
    this.shape = shape;
    this.parent = parent;
    this.position = position;
  }

  /** 0 outside all loops. */
  public static int depthOf(@Nullable NestedLoop loop) {
    return loop == null ? 0 : loop.depth;
  }

  public Shape shape() {
    return shape;
  }

  /**
   * The blocks that can leave it, each after those that dominate it. A counter alone ends a
   * counting loop.
   */
  public List<Block> exiting() {
    return exiting;
  }

  /** Its place in {@link LoopNest#steps}. */
  public int position() {
    return position;
  }

  /** Its place in {@link LoopNest#all}. */
  public int index() {
    return first;
  }

  /** The loop operation, or else the first operation of the header. */
  public Operation operation() {
    return shape instanceof Natural ? requireNonNull(header().first()) : header().region().owner();
  }

  /**
   * Where remarks about it point. A phi has no place in the source, so that is the end of a natural
   * loop's header.
   */
  public Operation landmark() {
    return shape instanceof Natural ? header().terminator() : operation();
  }

  /** Whether each iteration that is followed by another runs the block. */
  public boolean alwaysPasses(Block block) {
    if (shape instanceof Natural natural) {
      return block.region() == header().region()
          && natural.latches.stream().allMatch(latch -> LoopNest.dominates(block, latch));
    }
    return block.region().owner() == operation();
  }

  /** Whether an operation could use the arguments or phis of the header. */
  public boolean isVisibleAt(Operation user) {
    Operation place = Dominance.ancestorIn(header().region(), user);
    return place != null && LoopNest.dominates(header(), place.block());
  }

  /** The header's name; for a loop operation, its counter's or first argument's. */
  public String name(Notation notation) {
    if (shape instanceof Natural) {
      return notation.describe(header());
    }
    int index = shape instanceof Counting counting ? counting.index : 0;
    return header().arguments().isEmpty()
        ? notation.describe(operation())
        : notation.describe(header().arguments().get(index));
  }

  /** The position, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return position;
  }
}
