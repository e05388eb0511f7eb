package dev.stride.core.analysis.scop;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.scop.Rejection.Reason;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A region that has passed detection, as passages whose conditions and addresses are known. */
public final class Outline {
  private final Span span;
  private final FlowScan shape;
  private final Invariants invariants;
  private final Recomputation recomputation;
  private final List<Passage> passages = new ArrayList<>();
  private final Map<Block, Passage> byBlock = new HashMap<>();

  /**
   * Reads a region.
   *
   * @throws Rejection if it is no static control part
   */
  public Outline(Span span) {
    this.span = span;
    this.shape = new FlowScan(span);
    this.invariants = new Invariants(span);
    this.recomputation = new Recomputation(span, invariants);
    QuantityReader quantities = new QuantityReader(span, invariants, recomputation);
    BranchScan branches = new BranchScan(span, shape, quantities.truths());
    InstructionScan instructions = new InstructionScan(span, quantities);
    for (Block block : span.blocks()) {
      if (!isError(block) && !byBlock.containsKey(block)) {
        Passage passage = read(block, branches, instructions);
        passages.add(passage);
        passage.blocks().forEach(member -> byBlock.put(member, passage));
      }
    }
  }

  private Passage read(Block entry, BranchScan branches, InstructionScan instructions) {
    Span subregion = branches.subregionOf(entry);
    List<Touch> touches = new ArrayList<>();
    for (Block block : subregion == null ? List.of(entry) : subregion.blocks()) {
      for (Operation op = block.first(); op != null && op != block.last(); op = op.next()) {
        touches.addAll(instructions.touchesOf(op));
      }
    }
    Set<Within> assumptions = new LinkedHashSet<>();
    for (Touch touch : touches) {
      assumptions.addAll(touch.address().assumptions());
      assumptions.addAll(touch.length().assumptions());
    }
    if (subregion == null) {
      assumptions.addAll(branches.forkOf(entry).assumptions());
      return new Passage(entry, null, branches.forkOf(entry).ways(), touches, assumptions);
    }
    subregion.blocks().forEach(this::checkGoesOn);
    List<Passage.Way> ways = List.of(new Passage.Way(subregion.exit(), Constraint.of(true)));
    return new Passage(entry, subregion, ways, touches, assumptions);
  }

  private void checkGoesOn(Block block) {
    for (Block target : block.terminator().successors()) {
      if (span.flow().isDeadEnd(target)) {
        throw new Rejection(
            Reason.INVALID_TERMINATOR,
            target.terminator(),
            "data decides whether %s is reached, which ends in unreachable",
            target);
      }
    }
  }

  public Span span() {
    return span;
  }

  /** In reverse postorder. */
  public List<Passage> passages() {
    return passages;
  }

  /** Null for an error block, and for one outside. */
  public @Nullable Passage passageOf(Block block) {
    return byBlock.get(block);
  }

  /** Whether it is assumed that control does not get there. */
  public boolean isError(Block block) {
    return shape.isError(block);
  }

  /** The one block where control goes on after one of its loops. */
  public Block exitOf(Loop loop) {
    return shape.exitsOf(loop).get(0).target();
  }

  /** Whether a value does not change in the region, and can be had before it. */
  public boolean isInvariant(Value value) {
    return invariants.contains(value);
  }

  public Recomputation recomputation() {
    return recomputation;
  }
}
