package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Block;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Numbering;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Computes which slots of a region are live at each block, as bit sets of slot numbers. */
final class ScalarLiveness {
  final Numbering<ScalarSlot> slots = new Numbering<>();
  private final ExtractedScop scop;

  private final Map<Block, BitSet> atStart = new HashMap<>();
  private final BitSet atExit;

  ScalarLiveness(ExtractedScop scop, WorkLimit steps) {
    this.scop = scop;
    this.atExit = setOf(scop.scalars().escapes());
    List<StmtBody> bodies = scop.detected().bodies();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int index = bodies.size() - 1; index >= 0; index--) {
        steps.spend(1 + slots.items().size() / Long.SIZE);
        changed |= update(bodies.get(index));
      }
    }
  }

  private boolean update(StmtBody body) {
    ScalarFlow.SlotUses uses = scop.scalars().usesOf(body);
    BitSet live = after(body);
    live.andNot(setOf(uses.writes().keySet()));
    live.or(setOf(uses.reads()));
    return !live.equals(atStart.put(body.entry(), live));
  }

  private BitSet setOf(Set<ScalarSlot> members) {
    BitSet set = new BitSet();
    members.forEach(slot -> set.set(slots.numberOf(slot)));
    return set;
  }

  /** Returns the slots that are live into a body's entry block or into the region's exit. */
  BitSet before(Block block) {
    return block == scop.region().exit() ? atExit : atStart.getOrDefault(block, new BitSet());
  }

  BitSet after(StmtBody body) {
    BitSet live = new BitSet();
    body.edges().forEach(edge -> live.or(before(edge.target())));
    return live;
  }
}
