package dev.stride.core.analysis.cfg;

import dev.stride.core.ir.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that control enters only through one of them, and leaves only for one other block. It is
 * not a sequence of smaller ones.
 */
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

  /** It is not part of the region. The whole function has none. */
  public @Nullable Block exit() {
    return exit;
  }

  public @Nullable SESERegion parent() {
    return parent;
  }

  /** Each comes after those that dominate it. */
  public List<SESERegion> children() {
    return children;
  }

  void adopt(SESERegion child) {
    children.add(child);
    child.parent = this;
  }
}
