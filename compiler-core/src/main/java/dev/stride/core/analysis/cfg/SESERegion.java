package dev.stride.core.analysis.cfg;

import dev.stride.core.ir.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A single-entry single-exit region that is no sequence of others, like {@code llvm::Region}. */
public final class SESERegion {
  private final Block entry;
  private final @Nullable Block exit;
  private final List<SESERegion> children = new ArrayList<>();
  private @Nullable SESERegion parent;

  SESERegion(Block entry, @Nullable Block exit) {
    this.entry = entry;
    this.exit = exit;
  }

  public Block entry() {
    return entry;
  }

  /** Returns the block that follows the region, or null if the region is the whole function. */
  public @Nullable Block exit() {
    return exit;
  }

  public @Nullable SESERegion parent() {
    return parent;
  }

  /** Returns the subregions, each after those that dominate it. */
  public List<SESERegion> children() {
    return children;
  }

  void adopt(SESERegion child) {
    children.add(child);
    child.parent = this;
  }
}
