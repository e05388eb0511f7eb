package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.EdgeSplitter;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a SCoP one entering and one exiting edge, with blocks where a second version branches off
 * and joins again, like Polly's {@code simplifyRegion} and {@code executeScopConditionally}.
 */
final class RegionVersioning {
  static final String MERGE = "polly.merge_new_and_old";
  static final String EXITING = ".region_exiting";

  /** The only edge that leaves a SCoP, and the value that each phi of its exit takes along it. */
  record ExitEdge(
      Operation terminator, int successor, boolean isFromNewBlock, Map<Value, Value> incoming) {}

  /** The block for the run-time check, which starts out without a terminator. */
  final Block split;

  final Block fallback;
  final Block merge;
  private final ScopRegion region;
  private final ExitEdge exitEdge;
  private final Rewriter rewriter;

  RegionVersioning(ScopRegion region, ExitEdge exitEdge, Rewriter rewriter) {
    this.region = region;
    this.exitEdge = exitEdge;
    this.rewriter = rewriter;
    List<BlockOperand> entering = CFGEditor.incomingEdges(region.entry());
    entering.removeIf(edge -> region.contains(edge.source()));
    if (entering.size() > 1) {
      entering = splitEdges(entering, ".region_entering", rewriter).terminator().blockOperands();
    }
    this.split = splitEdges(entering, "", rewriter);
    this.fallback = splitEdges(split.terminator().blockOperands(), ".pre_entry_bb", rewriter);
    this.merge =
        splitEdges(
            List.of(exitEdge.terminator.blockOperands().get(exitEdge.successor)), "", rewriter);
    split.setName(rewriter.context().names().intern("polly.split_new_and_old"));
    merge.setName(rewriter.context().names().intern(MERGE));
    rewriter.erase(split.terminator());
  }

  /** Gives a SCoP one exiting edge. Do it for all SCoPs first: one's exit may start another. */
  static ExitEdge simplifyExit(ScopRegion region, Rewriter rewriter) {
    List<BlockOperand> exiting = CFGEditor.incomingEdges(region.exit());
    exiting.removeIf(edge -> !region.contains(edge.source()));
    BlockOperand edge =
        exiting.size() == 1
            ? exiting.get(0)
            : splitEdges(exiting, EXITING, rewriter).terminator().blockOperands().get(0);
    Map<Value, Value> incoming = new HashMap<>();
    Phis.of(region.exit())
        .forEach(phi -> incoming.put(phi.result(), Phis.incomingValue(phi, edge.source())));
    return new ExitEdge(edge.owner(), edge.operandNumber(), exiting.size() > 1, incoming);
  }

  private static Block splitEdges(List<BlockOperand> edges, String suffix, Rewriter rewriter) {
    EdgeSplitter.Group group = new EdgeSplitter.Group(edges, suffix, false);
    return new EdgeSplitter(rewriter).split(edges.get(0).target(), List.of(group)).get(0);
  }

  boolean hasNewExitingBlock() {
    return exitEdge.isFromNewBlock;
  }

  /** Returns the value that a phi in the SCoP's entry block takes from outside. */
  Value enteringValue(Operation phi) {
    return Phis.incomingValue(phi, fallback);
  }

  /** Returns the value of the original code that an escaping slot stands for. */
  LocalValue originalOf(ScalarSlot slot) {
    return slot.role() == ScalarSlot.Role.EXIT
        ? (LocalValue) requireNonNull(exitEdge.incoming.get(slot.value()))
        : slot.value();
  }

  /** Merges the two versions of a value in a phi, which replaces all uses after the SCoP. */
  Value join(LocalValue original, Value generated, Block source) {
    List<OpOperand> later = new ArrayList<>(original.uses());
    for (OpOperand use = original.firstDebugUse(); use != null; use = use.nextUse()) {
      later.add(use);
    }
    Block last = exitEdge.terminator.block();
    later.removeIf(use -> region.contains(Phis.useBlock(use)) || Phis.useBlock(use) == last);
    OpBuilder builder = OpBuilder.llvm(rewriter).before(merge.terminator()).at(null);
    OpResult phi =
        builder.phi(original.type(), List.of(generated, original), List.of(source, last));
    later.forEach(use -> use.set(phi));
    return builder.named(phi, "", original.name(), ".merge");
  }
}
