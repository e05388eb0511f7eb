package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;

/** A natural loop: a header, and the blocks that it dominates and that can return to it. */
public final class Loop extends LoopBase<Loop> {
  Loop(Block header) {
    super(header);
  }
}
