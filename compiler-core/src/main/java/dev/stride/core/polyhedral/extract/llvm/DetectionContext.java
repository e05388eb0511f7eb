package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Numbering;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The analyses and tables that all candidate regions of one function share. */
public final class DetectionContext {
  /** The back ends of these targets may refuse an alloca that is not part of the frame. */
  private static final List<String> FIXED_FRAMES = List.of("bpf", "dxil", "nvptx", "r600", "spir");

  final Operation function;
  final Budget budget;
  final DataLayout layout;
  final LoopInfo loops;
  final RegionInfo regions;
  private final FlowGraph graph;
  private final int[] positions;
  private final boolean canGrowFrame;
  private final Set<Block> deadEnds = new HashSet<>();
  private final Set<Block> claimed = new HashSet<>();
  private final Numbering<Value> parameters = new Numbering<>();

  public DetectionContext(Operation function, AnalysisManager analyses) {
    this.function = function;
    this.budget = analyses.budget();
    this.layout = DataLayouts.of(function, budget);
    this.graph = function.body().cfg();
    this.loops = analyses.get(LoopInfo.ANALYSIS, function.body());
    this.positions = new int[graph.size()];
    List<Block> order = graph.reversePostorder();
    for (int position = 0; position < order.size(); position++) {
      positions[order.get(position).index()] = position;
    }
    this.canGrowFrame =
        FIXED_FRAMES.stream().noneMatch(ModuleContents.of(function).target().triple()::startsWith)
            && order.stream().noneMatch(DetectionContext::startsFunclet);
    findDeadEnds(order);
    this.regions = new RegionInfo(function.body(), deadEnds, analyses);
  }

  private void findDeadEnds(List<Block> order) {
    Map<Boolean, List<Block>> ends =
        order.stream()
            .filter(block -> block.terminator().numSuccessors() == 0)
            .collect(Collectors.partitioningBy(DetectionContext::endsInUnreachable));
    Set<Block> returning = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>(requireNonNull(ends.get(false)));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (returning.add(block)) {
        pending.addAll(sourcesOf(block));
      }
    }
    for (Block block : requireNonNull(ends.get(true))) {
      if (block.firstUse() != null && returning.containsAll(sourcesOf(block))) {
        deadEnds.add(block);
      }
    }
  }

  private List<Block> sourcesOf(Block block) {
    List<Block> sources = new ArrayList<>(2);
    for (BlockOperand edge = block.firstUse(); edge != null; edge = edge.nextUse()) {
      budget.tick();
      sources.add(edge.source());
    }
    return sources;
  }

  private static boolean startsFunclet(Block block) {
    Operation first = requireNonNull(Phis.firstNonPhi(block));
    return first.hasTrait(Trait.EXCEPTION_PAD) && first.kind() != LandingPadOp.KIND;
  }

  static boolean endsInUnreachable(Block block) {
    return block.terminator().kind() == ExitOp.UNREACHABLE;
  }

  public Operation function() {
    return function;
  }

  public Budget budget() {
    return budget;
  }

  public DataLayout layout() {
    return layout;
  }

  /** Returns true if new code may have dynamic allocas. Funclets share the frame, and forbid it. */
  public boolean canGrowFrame() {
    return canGrowFrame;
  }

  /** Returns the regions that the function has if the edges to dead ends are ignored. */
  public RegionInfo regions() {
    return regions;
  }

  /**
   * Returns true for an avoidable block that ends in {@code unreachable}, as after an assertion.
   */
  public boolean isDeadEnd(Block block) {
    return deadEnds.contains(block);
  }

  /** Returns a block's position in reverse postorder. */
  public int position(Block block) {
    return positions[block.index()];
  }

  public boolean dominates(Block first, Block second) {
    return graph.dominators().dominates(first.index(), second.index());
  }

  /** Returns the immediate dominator of a block other than the function's entry. */
  public Block dominatorOf(Block block) {
    return graph.block(graph.dominators().idom(block.index()));
  }

  /** Marks a region as a SCoP. Later regions then see only those of its values that escape. */
  public void claim(ScopRegion region) {
    claimed.addAll(region.blocks());
  }

  public boolean isClaimed(Block block) {
    return claimed.contains(block);
  }

  /** Returns the parameter of the model that stands for an invariant integer or pointer. */
  Polynomial parameterFor(Value value) {
    int width = (int) layout.sizeInBits(value.type());
    return new Symbol.Parameter(
            parameters.numberOf(value), width, value.type() instanceof IntegerType)
        .toPolynomial();
  }

  public Value valueOf(Symbol.Parameter parameter) {
    return parameters.items().get(parameter.id());
  }
}
