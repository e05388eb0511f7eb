package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code of a statement: a block, blocks in a row that only checks part, or a subregion whose
 * branches are not affine.
 *
 * @param subregion null for blocks in a row
 * @param edges the edges to blocks that are not error blocks
 * @param accesses without the invariant loads
 * @param requirements what must hold wherever it runs
 */
public record StmtBody(
    List<Block> blocks,
    @Nullable ScopRegion subregion,
    List<Edge> edges,
    List<MemoryOperand> accesses,
    List<Requirement> requirements) {
  /** An outgoing edge, and the condition under which it is taken. */
  public record Edge(Block target, Constraint condition) {}

  /** A condition on counters and parameters that an operation needs, which need not be affine. */
  public record Requirement(Assumption.Kind kind, Operation op, Constraint holds) {
    boolean isAffine() {
      return holds.sides().allMatch(QuasiAffine::isAffine);
    }
  }

  public Block entry() {
    return subregion == null ? blocks.get(0) : subregion.entry();
  }

  public Block last() {
    return blocks.get(blocks.size() - 1);
  }
}
