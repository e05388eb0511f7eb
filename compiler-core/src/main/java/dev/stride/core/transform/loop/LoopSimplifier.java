package dev.stride.core.transform.loop;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.EdgeSplitter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts loops into loop-simplify form. Each of its two steps plans all edits before making any. */
final class LoopSimplifier {
  /** The latches that lose their {@code !llvm.loop}, and the node that the new block gets. */
  private record Hints(List<Operation> latches, @Nullable MDNode shared) {}

  private final Region body;
  private final PassContext context;
  private final EdgeSplitter splitter;
  private final CFGEditor editor;

  LoopSimplifier(Region body, PassContext context) {
    this.body = body;
    this.context = context;
    this.splitter = new EdgeSplitter(context.rewriter());
    this.editor = new CFGEditor(context.rewriter(), block -> {});
  }

  /** Returns the loop's preheader, or null if it has none. */
  static @Nullable Block preheader(LoopInfo loops, Loop loop) {
    List<BlockOperand> entries = edges(loops, loop, false);
    return entries.size() == 1 && CFGEditor.jumpTarget(entries.get(0).source()) != null
        ? entries.get(0).source()
        : null;
  }

  private static List<BlockOperand> edges(LoopInfo loops, Loop loop, boolean fromInside) {
    return CFGEditor.incomingEdges(loop.header()).stream()
        .filter(edge -> loop.contains(loops.loopOf(edge.source())) == fromInside)
        .toList();
  }

  void run() {
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, body);
    if (loops.all().isEmpty()) {
      return;
    }
    loops.all().stream().map(loop -> planHeader(loops, loop)).toList().forEach(Runnable::run);
    // A new preheader or latch can be an exit block of another loop.
    LoopInfo shaped = context.analyses().get(LoopInfo.ANALYSIS, body);
    Lists.map(body.cfg().reversePostorder(), block -> planExit(shaped, block))
        .forEach(Runnable::run);
  }

  private Runnable planHeader(LoopInfo loops, Loop loop) {
    List<EdgeSplitter.Group> groups = new ArrayList<>(2);
    List<BlockOperand> entries = edges(loops, loop, false);
    List<BlockOperand> backedges = edges(loops, loop, true);
    if (preheader(loops, loop) == null && accept(entries, LoopSimplify.PREHEADERS, "a preheader")) {
      groups.add(new EdgeSplitter.Group(entries, ".preheader", false));
    }
    if (backedges.size() > 1 && accept(backedges, LoopSimplify.LATCHES, "a single latch")) {
      groups.add(new EdgeSplitter.Group(backedges, ".backedge", true));
    }
    return plan(loops, loop.header(), groups);
  }

  /** Plans a dedicated exit block for each loop that exits to a block with other predecessors. */
  private Runnable planExit(LoopInfo loops, Block block) {
    Map<Optional<Loop>, List<BlockOperand>> byLoop = new LinkedHashMap<>();
    for (BlockOperand edge : CFGEditor.incomingEdges(block)) {
      Optional<Loop> source = Optional.ofNullable(loops.loopOf(edge.source()));
      byLoop.computeIfAbsent(source, key -> new ArrayList<>()).add(edge);
    }
    List<EdgeSplitter.Group> groups = new ArrayList<>(0);
    byLoop.forEach(
        (source, edges) -> {
          if (byLoop.size() > 1
              && source.isPresent()
              && !source.get().contains(loops.loopOf(block))
              && accept(edges, LoopSimplify.EXITS, "an exit block of its own")) {
            groups.add(new EdgeSplitter.Group(edges, ".loopexit", false));
          }
        });
    return plan(loops, block, groups);
  }

  private boolean accept(List<BlockOperand> edges, String counter, String what) {
    for (BlockOperand edge : edges) {
      if (!EdgeSplitter.canSplit(edge)) {
        String format = "the loop cannot have %s: no block can be put on an edge of this %s";
        context.declined(edge.owner(), "fixed-edge", format, what, edge.owner());
        return false;
      }
    }
    context.countApplied(edges.get(0).owner(), counter, "gave the loop %s", what);
    return true;
  }

  private Runnable plan(LoopInfo loops, Block target, List<EdgeSplitter.Group> groups) {
    List<Hints> hints = groups.stream().map(group -> hintsOf(loops, target, group)).toList();
    return () -> {
      List<Block> blocks = groups.isEmpty() ? List.of() : splitter.split(target, groups);
      for (int index = 0; index < blocks.size(); index++) {
        hints.get(index).latches.forEach(latch -> editor.setLoopId(latch, null));
        editor.setLoopId(blocks.get(index).terminator(), hints.get(index).shared);
      }
    };
  }

  /**
   * Finds the {@code !llvm.loop} for a new latch. A hint such as {@code mustprogress} covers only
   * the cycles through its own branch, so, as in LLVM, all backedges must have the same node.
   */
  private Hints hintsOf(LoopInfo loops, Block target, EdgeSplitter.Group group) {
    List<Operation> branches = group.edges().stream().map(BlockOperand::owner).distinct().toList();
    List<Operation> latches =
        branches.stream().filter(branch -> carriesHints(loops, branch, target)).toList();
    if (latches.isEmpty()) {
      return new Hints(latches, null);
    }
    MDNode first = CFGEditor.loopId(latches.get(0));
    if (latches.size() == branches.size()
        && latches.stream().allMatch(latch -> CFGEditor.loopId(latch) == first)) {
      return new Hints(latches, first);
    }
    context.declined(
        latches.get(0),
        "mixed-hints",
        "the new latch gets no '!llvm.loop', since the other back edges do not share that of this %s",
        latches.get(0));
    return new Hints(latches, null);
  }

  private static boolean carriesHints(LoopInfo loops, Operation branch, Block header) {
    Loop closed = CFGEditor.loopId(branch) == null ? null : loops.closedBy(branch.block());
    return closed != null && closed.header() == header;
  }
}
