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
  private final ScopRegion region;
  private final ControlFlowChecker controlFlow;
  private final RegionInvariants invariants;
  private final SynthesizableValues synthesizable;
  private final List<StmtBody> bodies = new ArrayList<>();
  private final Map<Block, StmtBody> byBlock = new HashMap<>();

  /** Reads a region, and throws a {@link RejectReason} if it is not a static control part. */
  public DetectedScop(ScopRegion region) {
    this.region = region;
    this.controlFlow = new ControlFlowChecker(region);
    this.invariants = new RegionInvariants(region);
    this.synthesizable = new SynthesizableValues(region, invariants);
    ScopAffinator affinator = new ScopAffinator(region, invariants, synthesizable);
    BranchChecker branches = new BranchChecker(region, controlFlow, affinator.conditions());
    InstructionChecker instructions = new InstructionChecker(region, affinator);
    for (Block block : region.blocks()) {
      if (!isError(block) && !byBlock.containsKey(block)) {
        StmtBody body = read(block, branches, instructions);
        bodies.add(body);
        body.blocks().forEach(member -> byBlock.put(member, body));
      }
    }
  }

  private StmtBody read(Block entry, BranchChecker branches, InstructionChecker instructions) {
    ScopRegion subregion = branches.subregionOf(entry);
    List<MemoryOperand> accesses = new ArrayList<>();
    for (Block block : subregion == null ? List.of(entry) : subregion.blocks()) {
      for (Operation op = block.front(); op != null && op != block.back(); op = op.nextNode()) {
        accesses.addAll(instructions.accessesOf(op));
      }
    }
    Set<NoWrapAssumption> assumptions = new LinkedHashSet<>();
    for (MemoryOperand access : accesses) {
      assumptions.addAll(access.address().assumptions());
      assumptions.addAll(access.length().assumptions());
    }
    if (subregion == null) {
      assumptions.addAll(branches.branchOf(entry).assumptions());
      return new StmtBody(entry, null, branches.branchOf(entry).edges(), accesses, assumptions);
    }
    subregion.blocks().forEach(this::checkGoesOn);
    List<StmtBody.Edge> edges = List.of(new StmtBody.Edge(subregion.exit(), Constraint.of(true)));
    return new StmtBody(entry, subregion, edges, accesses, assumptions);
  }

  private void checkGoesOn(Block block) {
    for (Block target : block.terminator().successors()) {
      if (region.context().isDeadEnd(target)) {
        throw new RejectReason(
            Reason.INVALID_TERMINATOR,
            target.terminator(),
            "data decides whether %s is reached, which ends in unreachable",
            target);
      }
    }
  }

  public ScopRegion region() {
    return region;
  }

  /** Returns the statement bodies in reverse postorder. */
  public List<StmtBody> bodies() {
    return bodies;
  }

  /** Returns the body that holds a block, or null for an error block or one outside the region. */
  public @Nullable StmtBody bodyOf(Block block) {
    return byBlock.get(block);
  }

  /** Returns true if the model assumes that control does not reach the block. */
  public boolean isError(Block block) {
    return controlFlow.isError(block);
  }

  /** Returns the only exit block of one of the region's loops. */
  public Block exitOf(Loop loop) {
    return controlFlow.exitsOf(loop).get(0).target();
  }

  /** Returns true if a value does not change in the region, and can be computed before it. */
  public boolean isInvariant(Value value) {
    return invariants.contains(value);
  }

  public SynthesizableValues synthesizable() {
    return synthesizable;
  }
}
