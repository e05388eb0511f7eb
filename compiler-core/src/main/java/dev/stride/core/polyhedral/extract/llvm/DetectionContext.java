package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.alias.Dereferenceability;
import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The analyses and tables that all candidate regions of one function share. */
public final class DetectionContext {
  /** The back ends of these targets may refuse an alloca that is not part of the frame. */
  private static final List<String> FIXED_FRAMES = List.of("bpf", "dxil", "nvptx", "r600", "spir");

  final Operation function;
  final Budget budget;
  final DataLayout layout;
  final LoopInfo loops;
  final RegionInfo regions;
  final Dereferenceability dereferenceability;
  private final FlowGraph graph;
  private final int[] positions;
  private final boolean canGrowFrame;
  private final Set<Block> sideExits;
  private final Set<Block> claimed = new HashSet<>();
  private final Numbering<Object> parameters = new Numbering<>();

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
        !Lists.any(FIXED_FRAMES, ModuleContents.of(function).target().triple()::startsWith)
            && !Lists.any(order, DetectionContext::startsFunclet);
    this.sideExits = SideExits.find(order, loops, budget);
    this.dereferenceability = new Dereferenceability(function);
    this.regions = new RegionInfo(function.body(), sideExits, analyses);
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

  /** Returns the regions that the function has if the edges to side exits are ignored. */
  public RegionInfo regions() {
    return regions;
  }

  /**
   * Returns true for a block that is assumed not to run, because it is one of the {@link
   * SideExits}.
   */
  public boolean isSideExit(Block block) {
    return sideExits.contains(block);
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

  /** Returns the parameter for a value that is loaded before the region. */
  Polynomial parameterFor(Preload load) {
    Type type = load.type(layout);
    return new Symbol.Parameter(
            parameters.numberOf(load), (int) layout.sizeInBits(type), type instanceof IntegerType)
        .toPolynomial();
  }

  /** Returns the value that a parameter stands for. For a preload, that is the original load. */
  public Value valueOf(Symbol.Parameter parameter) {
    Preload load = preloadOf(parameter);
    return load != null ? load.load().result() : (Value) parameters.items().get(parameter.id());
  }

  public @Nullable Preload preloadOf(Symbol.Parameter parameter) {
    return parameters.items().get(parameter.id()) instanceof Preload load ? load : null;
  }
}
