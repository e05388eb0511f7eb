package dev.stride.core.analysis.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds how a loop can end, like LLVM's {@code loopHasNoAbnormalExits} and {@code isFinite}. */
public final class LoopTermination {
  private static final Metadata MUST_PROGRESS = new Metadata.Text("llvm.loop.mustprogress");

  /** The loop may throw or exit the program. */
  private static final int ABNORMAL_EXIT = 1;

  /** The loop may have a side effect that counts as forward progress. */
  private static final int SIDE_EFFECT = 2;

  private final Operation function;
  private final LoopNest nest;
  private final Map<NestedLoop, Integer> properties = new HashMap<>();

  public LoopTermination(Operation function, LoopNest nest) {
    this.function = function;
    this.nest = nest;
  }

  /** Returns true if no call in the loop may throw or exit the program. */
  public boolean hasNoAbnormalExits(NestedLoop loop) {
    return (propertiesOf(loop) & ABNORMAL_EXIT) == 0;
  }

  /** Returns true if running for ever would be undefined behaviour. */
  public boolean isFinite(NestedLoop loop) {
    if (!(function.properties() instanceof FunctionHeader header)) {
      return false;
    }
    AttributeSet attributes = header.signature().function();
    return attributes.has(AttributeKind.WILLRETURN)
        || ((attributes.has(AttributeKind.MUSTPROGRESS) || hasMustProgress(loop))
            && propertiesOf(loop) == 0);
  }

  private boolean hasMustProgress(NestedLoop loop) {
    return loop.shape() instanceof NestedLoop.Natural natural
        && natural.latches().stream()
            .allMatch(latch -> mustProgress(latch) && !closesInnerLoop(latch, loop));
  }

  private static boolean mustProgress(Block latch) {
    return Attachments.elements(Attachments.find(latch.terminator(), "llvm.loop")).stream()
        .anyMatch(option -> Attachments.elements(option).equals(List.of(MUST_PROGRESS)));
  }

  /** Returns true if a latch also closes an inner loop, to which its metadata then belongs. */
  private boolean closesInnerLoop(Block latch, NestedLoop loop) {
    for (Block successor : latch.terminator().successors()) {
      NestedLoop inner = nest.loopOf(successor);
      if (inner != null
          && inner != loop
          && inner.header() == successor
          && loop.contains(inner)
          && inner.contains(nest.loopOf(latch))) {
        return true;
      }
    }
    return false;
  }

  private int propertiesOf(NestedLoop loop) {
    // Reverse preorder scans each loop after those inside it, without recursion.
    for (int index = loop.end - 1; !properties.containsKey(loop); index--) {
      scan(nest.all().get(index));
    }
    return requireNonNull(properties.get(loop));
  }

  private void scan(NestedLoop loop) {
    Budget budget = loop.header().parent().context().budget();
    budget.tick();
    if (properties.containsKey(loop)) {
      return;
    }
    int bits = 0;
    for (NestedLoop child : loop.children()) {
      bits |= requireNonNull(properties.get(child));
    }
    for (Block block : loop.ownBlocks()) {
      for (Operation op = block.front();
          op != null && bits != (ABNORMAL_EXIT | SIDE_EFFECT);
          op = op.nextNode()) {
        budget.tick();
        bits |= propertiesOf(op);
      }
    }
    properties.put(loop, bits);
  }

  private static int propertiesOf(Operation op) {
    if (op.hasTrait(Trait.DEBUG) || RegionFlow.of(op) != null || Accesses.isPlain(op)) {
      return 0;
    }
    int effects = op.kind().effects(op);
    if ((effects & Effect.DIVERGE) != 0) {
      return ABNORMAL_EXIT | SIDE_EFFECT;
    }
    return (effects & Effect.WRITE) == 0 || Calls.isLifetimeMarker(op) ? 0 : SIDE_EFFECT;
  }
}
