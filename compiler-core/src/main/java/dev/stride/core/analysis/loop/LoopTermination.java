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

/** What a loop's operations and attributes say about how it can end. */
public final class LoopTermination {
  private static final Metadata MUST_PROGRESS = new Metadata.Text("llvm.loop.mustprogress");

  /** May throw or exit. */
  private static final int LEAVES = 1;

  /** May do what lets an endless loop count as making progress. */
  private static final int ACTS = 2;

  private final Operation function;
  private final LoopNest nest;
  private final Map<NestedLoop, Integer> conduct = new HashMap<>();

  public LoopTermination(Operation function, LoopNest nest) {
    this.function = function;
    this.nest = nest;
  }

  /** Whether it can only be left by its exits, and not by a call that throws or exits. */
  public boolean leavesOnlyByExits(NestedLoop loop) {
    return (conductOf(loop) & LEAVES) == 0;
  }

  /** Whether running for ever would be undefined. */
  public boolean mustEnd(NestedLoop loop) {
    if (!(function.properties() instanceof FunctionHeader header)) {
      return false;
    }
    AttributeSet attributes = header.signature().function();
    return attributes.has(AttributeKind.WILLRETURN)
        || ((attributes.has(AttributeKind.MUSTPROGRESS) || isMarked(loop)) && conductOf(loop) == 0);
  }

  private boolean isMarked(NestedLoop loop) {
    return loop.shape() instanceof NestedLoop.Natural natural
        && natural.latches().stream()
            .allMatch(latch -> mustProgress(latch) && !closesInnerLoop(latch, loop));
  }

  private static boolean mustProgress(Block latch) {
    return Attachments.elements(Attachments.find(latch.terminator(), "llvm.loop")).stream()
        .anyMatch(option -> Attachments.elements(option).equals(List.of(MUST_PROGRESS)));
  }

  /** The metadata on a branch that closes two loops is about the inner one. */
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

  private int conductOf(NestedLoop loop) {
    // Reverse preorder scans each loop after those inside it, without recursion.
    for (int index = loop.end - 1; !conduct.containsKey(loop); index--) {
      scan(nest.all().get(index));
    }
    return requireNonNull(conduct.get(loop));
  }

  private void scan(NestedLoop loop) {
    Budget budget = loop.header().region().context().budget();
    budget.tick();
    if (conduct.containsKey(loop)) {
      return;
    }
    int bits = 0;
    for (NestedLoop child : loop.children()) {
      bits |= requireNonNull(conduct.get(child));
    }
    for (Block block : loop.ownBlocks()) {
      for (Operation op = block.first(); op != null && bits != (LEAVES | ACTS); op = op.next()) {
        budget.tick();
        bits |= conductOf(op);
      }
    }
    conduct.put(loop, bits);
  }

  private static int conductOf(Operation op) {
    if (op.is(Trait.DEBUG) || RegionFlow.of(op) != null || Accesses.isPlain(op)) {
      return 0;
    }
    int effects = op.kind().effects(op);
    if ((effects & Effect.DIVERGE) != 0) {
      return LEAVES | ACTS;
    }
    return (effects & Effect.WRITE) == 0 || Calls.isLifetimeMarker(op) ? 0 : ACTS;
  }
}
