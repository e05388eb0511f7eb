package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.rewrite.EdgeSplitter;
import dev.stride.core.rewrite.FlowEditor;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a region one edge in and one out, and a block on each where a second version can branch off
 * and join again.
 */
final class RegionVersioning {
  static final String MERGE = "polly.merge_new_and_old";
  static final String EXITING = ".region_exiting";

  /** The one edge that leaves a region, and what each phi of its exit takes along that edge. */
  record WayOut(
      Operation terminator, int successor, boolean isGathered, Map<Value, Value> carried) {}

  /** It has no terminator yet. */
  final Block split;

  final Block fallback;
  final Block merge;
  private final ScopRegion span;
  private final WayOut wayOut;
  private final Rewriter rewriter;

  RegionVersioning(ScopRegion span, WayOut wayOut, Rewriter rewriter) {
    this.span = span;
    this.wayOut = wayOut;
    this.rewriter = rewriter;
    Block entry = span.entry();
    List<BlockOperand> entering =
        FlowEditor.edgesInto(entry).stream().filter(edge -> !span.contains(edge.source())).toList();
    if (entering.size() > 1) {
      entering = gather(entering, ".region_entering", rewriter).terminator().edges();
    }
    this.split = gather(entering, "", rewriter);
    this.fallback = gather(split.terminator().edges(), ".pre_entry_bb", rewriter);
    this.merge = gather(List.of(wayOut.terminator.edges().get(wayOut.successor)), "", rewriter);
    split.setName(rewriter.context().names().intern("polly.split_new_and_old"));
    merge.setName(rewriter.context().names().intern(MERGE));
    rewriter.erase(split.terminator());
  }

  /**
   * This comes first for all regions of a function, since the exit of one may be the entry of
   * another.
   */
  static WayOut simplifyExit(ScopRegion span, Rewriter rewriter) {
    List<BlockOperand> exiting =
        FlowEditor.edgesInto(span.exit()).stream()
            .filter(edge -> span.contains(edge.source()))
            .toList();
    BlockOperand edge =
        exiting.size() == 1
            ? exiting.get(0)
            : gather(exiting, EXITING, rewriter).terminator().edges().get(0);
    Map<Value, Value> carried = new HashMap<>();
    Phis.of(span.exit())
        .forEach(phi -> carried.put(phi.result(), Phis.valueFrom(phi, edge.source())));
    return new WayOut(edge.terminator(), edge.index(), exiting.size() > 1, carried);
  }

  private static Block gather(List<BlockOperand> edges, String suffix, Rewriter rewriter) {
    return new EdgeSplitter(rewriter)
        .split(edges.get(0).target(), List.of(new EdgeSplitter.Group(edges, suffix, false)))
        .get(0);
  }

  boolean hasGatheredExit() {
    return wayOut.isGathered;
  }

  /** What a phi in the region's entry takes from outside. */
  Value enteringValue(Operation phi) {
    return Phis.valueFrom(phi, fallback);
  }

  /** The value of the original code that an escaping slot stands for. */
  LocalValue originalOf(ScalarSlot slot) {
    return slot.role() == ScalarSlot.Role.EXIT
        ? (LocalValue) requireNonNull(wayOut.carried.get(slot.value()))
        : slot.value();
  }

  /** Joins the two versions of a value, and has everything after the region use the result. */
  Value join(LocalValue original, Value generated, Block source) {
    List<Use> later = new ArrayList<>(original.uses());
    for (Use use = original.firstDebugUse(); use != null; use = use.next()) {
      later.add(use);
    }
    Block last = wayOut.terminator.block();
    later.removeIf(use -> span.contains(Phis.readingBlock(use)) || Phis.readingBlock(use) == last);
    OpBuilder builder = OpBuilder.llvm(rewriter).before(merge.terminator()).at(null);
    OpResult phi =
        builder.phi(original.type(), List.of(generated, original), List.of(source, last));
    later.forEach(use -> use.set(phi));
    return builder.named(phi, "", original.name(), ".merge");
  }
}
