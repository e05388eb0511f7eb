package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.ir.Block;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of a statement: a block, or a subregion whose branches are not affine.
 *
 * @param subregion null for a block
 * @param assumptions what its conditions and addresses assume
 */
public record StmtBody(
    Block entry,
    @Nullable ScopRegion subregion,
    List<Edge> edges,
    List<MemoryOperand> accesses,
    Set<NoWrapAssumption> assumptions) {
  /** An outgoing edge, and the condition under which it is taken. */
  public record Edge(Block target, Constraint condition) {}

  public List<Block> blocks() {
    return subregion == null ? List.of(entry) : subregion.blocks();
  }
}
