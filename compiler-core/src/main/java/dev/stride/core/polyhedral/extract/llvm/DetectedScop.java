package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.llvm.RejectReason.Reason;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A region that has passed detection, as statement bodies with affine conditions and addresses. */
public final class DetectedScop {
  private final ScopRegion span;
  private final ControlFlowChecker shape;
  private final RegionInvariants invariants;
  private final SynthesizableValues recomputation;
  private final List<StmtBody> passages = new ArrayList<>();
  private final Map<Block, StmtBody> byBlock = new HashMap<>();

  /** Reads a region, and throws a {@link RejectReason} if it is not a static control part. */
  public DetectedScop(ScopRegion span) {
    this.span = span;
    this.shape = new ControlFlowChecker(span);
    this.invariants = new RegionInvariants(span);
    this.recomputation = new SynthesizableValues(span, invariants);
    ScopAffinator affinator = new ScopAffinator(span, invariants, recomputation);
    BranchChecker branches = new BranchChecker(span, shape, affinator.conditions());
    InstructionChecker instructions = new InstructionChecker(span, affinator);
    for (Block block : span.blocks()) {
      if (!isError(block) && !byBlock.containsKey(block)) {
        StmtBody passage = read(block, branches, instructions);
        passages.add(passage);
        passage.blocks().forEach(member -> byBlock.put(member, passage));
      }
    }
  }

  private StmtBody read(Block entry, BranchChecker branches, InstructionChecker instructions) {
    ScopRegion subregion = branches.subregionOf(entry);
    List<MemoryOperand> touches = new ArrayList<>();
    for (Block block : subregion == null ? List.of(entry) : subregion.blocks()) {
      for (Operation op = block.first(); op != null && op != block.last(); op = op.next()) {
        touches.addAll(instructions.touchesOf(op));
      }
    }
    Set<NoWrapAssumption> assumptions = new LinkedHashSet<>();
    for (MemoryOperand touch : touches) {
      assumptions.addAll(touch.address().assumptions());
      assumptions.addAll(touch.length().assumptions());
    }
    if (subregion == null) {
      assumptions.addAll(branches.forkOf(entry).assumptions());
      return new StmtBody(entry, null, branches.forkOf(entry).ways(), touches, assumptions);
    }
    subregion.blocks().forEach(this::checkGoesOn);
    List<StmtBody.Way> ways = List.of(new StmtBody.Way(subregion.exit(), Constraint.of(true)));
    return new StmtBody(entry, subregion, ways, touches, assumptions);
  }

  private void checkGoesOn(Block block) {
    for (Block target : block.terminator().successors()) {
      if (span.flow().isDeadEnd(target)) {
        throw new RejectReason(
            Reason.INVALID_TERMINATOR,
            target.terminator(),
            "data decides whether %s is reached, which ends in unreachable",
            target);
      }
    }
  }

  public ScopRegion span() {
    return span;
  }

  /** Returns the statement bodies in reverse postorder. */
  public List<StmtBody> passages() {
    return passages;
  }

  /** Returns the body that holds a block, or null for an error block or one outside the region. */
  public @Nullable StmtBody passageOf(Block block) {
    return byBlock.get(block);
  }

  /** Returns true if the model assumes that control does not reach the block. */
  public boolean isError(Block block) {
    return shape.isError(block);
  }

  /** Returns the only exit block of one of the region's loops. */
  public Block exitOf(Loop loop) {
    return shape.exitsOf(loop).get(0).target();
  }

  /** Returns true if a value does not change in the region, and can be computed before it. */
  public boolean isInvariant(Value value) {
    return invariants.contains(value);
  }

  public SynthesizableValues recomputation() {
    return recomputation;
  }
}
