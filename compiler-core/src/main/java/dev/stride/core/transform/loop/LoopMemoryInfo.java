package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.Dereferenceability;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.FuncletOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory accesses, preheaders and exits of all loops. Hoisting and sinking keep it valid. */
final class LoopMemoryInfo {
  /** A loop with more accesses or exit edges is not analysed, which keeps the time linear. */
  static final int MAX_LISTED = 250;

  /** A loop with its subloops. A list longer than {@link #MAX_LISTED} is incomplete. */
  static final class Summary {
    final List<Operation> accesses = new ArrayList<>(0);
    final List<Operation> writers = new ArrayList<>(0);
    private final List<BlockOperand> exits = new ArrayList<>(0);
    private boolean hasTooManyExits;
    @Nullable Operation diverging;

    /** In a coroutine, a call that may suspend it, hand it to another thread or destroy it. */
    @Nullable Operation suspending;

    @Nullable Block preheader;
  }

  final Region body;
  final LoopInfo loops;
  final AliasAnalysis aliases;
  final Dereferenceability memory;
  private final Budget budget;
  private final Map<Loop, Summary> summaries = new HashMap<>();
  private final Map<Loop, MustExecute> mustExecute = new HashMap<>();

  LoopMemoryInfo(Operation function, LoopInfo loops) {
    this.body = function.body();
    this.budget = body.context().budget();
    this.loops = loops;
    this.aliases = new AliasAnalysis(function);
    this.memory = new Dereferenceability(function);
    for (int index = loops.all().size() - 1; index >= 0; index--) {
      summarize(loops.all().get(index));
    }
  }

  private void summarize(Loop loop) {
    Summary summary = new Summary();
    summary.preheader = LoopSimplifier.preheader(loops, loop);
    for (Block block : loop.ownBlocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick();
        add(summary, op);
      }
      block.terminator().blockOperands().forEach(edge -> addExit(loop, summary, edge));
    }
    for (Loop child : loop.children()) {
      Summary inner = of(child);
      inner.accesses.forEach(op -> addBounded(summary.accesses, op));
      inner.writers.forEach(op -> addBounded(summary.writers, op));
      inner.exits.forEach(edge -> addExit(loop, summary, edge));
      summary.hasTooManyExits |= inner.exits.size() > MAX_LISTED || inner.hasTooManyExits;
      summary.diverging = summary.diverging == null ? inner.diverging : summary.diverging;
      summary.suspending = summary.suspending == null ? inner.suspending : summary.suspending;
    }
    summaries.put(loop, summary);
  }

  private void add(Summary summary, Operation op) {
    int effects = op.kind().effects(op);
    if ((effects & (Effect.READ | Effect.WRITE)) != 0) {
      addBounded(summary.accesses, op);
    }
    if ((effects & Effect.WRITE) != 0) {
      addBounded(summary.writers, op);
    }
    if ((effects & Effect.DIVERGE) != 0 && summary.diverging == null) {
      summary.diverging = op;
    }
    if (op.kind() instanceof CallOp
        && (effects & Effect.WRITE) != 0
        && Calls.intrinsic(op) == null
        && aliases.isCoroutine()) {
      summary.suspending = op;
    }
  }

  private void addExit(Loop loop, Summary summary, BlockOperand edge) {
    if (!contains(loop, edge.target())) {
      addBounded(summary.exits, edge);
    }
  }

  private <T> void addBounded(List<T> list, T element) {
    budget.tick();
    if (list.size() <= MAX_LISTED) {
      budget.allocate(Integer.BYTES);
      list.add(element);
    }
  }

  Summary of(Loop loop) {
    return requireNonNull(summaries.get(loop));
  }

  /** Returns the exit blocks, or none unless all are known, dedicated and can take instructions. */
  List<Block> exitBlocks(Loop loop) {
    Summary summary = of(loop);
    if (summary.hasTooManyExits || summary.exits.size() > MAX_LISTED) {
      return List.of();
    }
    List<Block> blocks = summary.exits.stream().map(BlockOperand::target).distinct().toList();
    return blocks.stream().allMatch(block -> isDedicated(loop, block)) ? blocks : List.of();
  }

  private boolean isDedicated(Loop loop, Block exit) {
    for (BlockOperand edge = exit.firstUse(); edge != null; edge = edge.nextUse()) {
      budget.tick();
      if (!contains(loop, edge.source())) {
        return false;
      }
    }
    return exit.firstNonPhiOrDbg().kind() != FuncletOp.CATCH_SWITCH;
  }

  /** Returns the first insertion point of an exit block. */
  static Operation insertionPoint(Block exit) {
    Operation first = exit.firstNonPhiOrDbg();
    return first.hasTrait(Trait.EXCEPTION_PAD)
        ? requireNonNull(first.nextNode())
        : Phis.firstNonPhi(exit);
  }

  boolean contains(Loop loop, Block block) {
    return loop.contains(loops.loopOf(block));
  }

  boolean isInvariant(Loop loop, Value value) {
    Operation definition = value.definingOp();
    return definition == null || !contains(loop, definition.block());
  }

  /** Returns true if an operation is guaranteed to execute once the loop is entered. */
  boolean mustExecute(Loop loop, Operation op) {
    Block preheader = of(loop).preheader;
    return preheader != null
        && mustExecute.computeIfAbsent(loop, key -> new MustExecute(loop, preheader)).reaches(op);
  }
}
