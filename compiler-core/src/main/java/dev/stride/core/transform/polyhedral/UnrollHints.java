package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes back what {@code -fno-unroll-loops} has put on every loop of a module. That flag only
 * serves to keep the loops whole for us, but its hint would also slow down all that we leave to the
 * back end.
 *
 * <pre>
 * before: !0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.disable"}}
 * after:  !0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
 * </pre>
 */
final class UnrollHints {
  static final String COUNTER = "unroll-hints";

  private static final List<Metadata> DISABLE =
      List.of(new Metadata.Text("llvm.loop.unroll.disable"));

  private final boolean comeFromTheFlag;

  /** A pragma marks only some loops, and with a single loop we cannot tell. */
  UnrollHints(Operation anyFunction) {
    Set<MDNode> ids = new HashSet<>();
    for (Operation global = anyFunction.block().front();
        global != null;
        global = global.nextNode()) {
      latchesOf(global).forEach(latch -> ids.add(requireNonNull(CFGEditor.loopId(latch))));
    }
    this.comeFromTheFlag =
        ids.size() > 1
            && ids.stream()
                .allMatch(id -> Lists.any(Attachments.elements(id), UnrollHints::disables));
  }

  private static List<Operation> latchesOf(Operation global) {
    List<Operation> latches = new ArrayList<>();
    for (Region body : global.regions()) {
      for (Block block = body.front(); block != null; block = block.nextNode()) {
        body.context().budget().tick();
        if (CFGEditor.loopId(block.terminator()) != null) {
          latches.add(block.terminator());
        }
      }
    }
    return latches;
  }

  private static boolean disables(Metadata hint) {
    return hint instanceof MDNode node && Attachments.elements(node).equals(DISABLE);
  }

  void removeFrom(Operation function, PassContext context) {
    Map<MDNode, MDNode> others = new HashMap<>();
    for (Operation latch : comeFromTheFlag ? latchesOf(function) : List.<Operation>of()) {
      MDNode other =
          others.computeIfAbsent(
              requireNonNull(CFGEditor.loopId(latch)),
              id ->
                  MDNode.selfReferencing(
                      Attachments.elements(id).stream()
                          .skip(1)
                          .filter(hint -> !disables(hint))
                          .toList()));
      context
          .rewriter()
          .modify(
              latch, () -> Attachments.set(latch, context.ir().names().intern("llvm.loop"), other));
    }
    context.count(COUNTER, others.size());
  }
}
