package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Block;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What runs as one: a block, or a subregion whose branches are not affine.
 *
 * @param subregion null for a block
 * @param ways where control goes next, and when
 * @param assumptions those of its conditions and addresses
 */
public record StmtBody(
    Block entry,
    @Nullable ScopRegion subregion,
    List<Way> ways,
    List<MemoryOperand> touches,
    Set<NoWrapAssumption> assumptions) {
  /** An edge and its condition. */
  public record Way(Block target, Constraint condition) {}

  public List<Block> blocks() {
    return subregion == null ? List.of(entry) : subregion.blocks();
  }
}
