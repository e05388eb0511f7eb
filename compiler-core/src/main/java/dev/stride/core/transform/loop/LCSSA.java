package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.CFGEditor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * The {@code lcssa} pass. It routes each value that leaves a loop through a phi in an exit block.
 *
 * <pre>
 * before: loop: %next = add i32 %i, 1                  after: end: %next.lcssa = phi i32 [ %next, %loop ]
 *               br i1 %more, label %loop, label %end               ret i32 %next.lcssa
 *         end:  ret i32 %next
 * </pre>
 *
 * <p>A use outside the loop gets its phi in its highest dominator that is outside too. Where exits
 * join, that phi's operands are again uses outside the loop, and get phis nearer to it.
 */
public final class LCSSA implements Pass.OnFunctions {
  static final String PHIS = "phis";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "lcssa",
              PassDefinition.Role.TRANSFORM,
              "Passes each value that leaves a loop through a phi in an exit block.",
              LCSSA::new,
              PHIS)
          .onlyFor(Language.LLVM)
          .local();

  @Override
  public void run(Operation function, PassContext context) {
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    if (loops.all().isEmpty()) {
      return;
    }
    Deque<Operation> pending = new ArrayDeque<>();
    function.body().forEachOperation(pending::add);
    closeAll(pending, loop -> true, loops, context);
  }

  /** Puts only these innermost loops into LCSSA form. */
  static void closeInnermost(Set<Loop> chosen, LoopInfo loops, PassContext context) {
    Deque<Operation> pending = new ArrayDeque<>();
    chosen.forEach(loop -> LoopFullUnroll.operationsIn(loop.ownBlocks()).forEach(pending::add));
    closeAll(pending, chosen::contains, loops, context);
  }

  private static void closeAll(
      Deque<Operation> pending, Predicate<Loop> isChosen, LoopInfo loops, PassContext context) {
    while (!pending.isEmpty()) {
      Operation op = pending.remove();
      Loop loop = loops.loopOf(op.block());
      // A phi cannot have the token type.
      if (loop != null
          && isChosen.test(loop)
          && op.hasUses()
          && op.result().type() != KeywordType.TOKEN) {
        pending.addAll(close(op, loop, loops, context));
      }
    }
  }

  /** Routes the outside uses of a result through phis. Returns them, as they may be in loops. */
  private static Collection<Operation> close(
      Operation op, Loop loop, LoopInfo loops, PassContext context) {
    FlowGraph graph = op.block().parent().cfg();
    DominatorTree tree = graph.dominators();
    IntPredicate isAfterLoop =
        node ->
            tree.dominates(op.block().index(), node)
                && !loop.contains(loops.loopOf(graph.block(node)));
    Map<Block, Operation> phis = new LinkedHashMap<>(0);
    for (List<OpOperand> uses = usesWhere(op, isAfterLoop, context); !uses.isEmpty(); ) {
      List<Operation> added = new ArrayList<>();
      for (OpOperand use : uses) {
        Block exit = graph.block(tree.highestAncestor(Phis.useBlock(use).index(), isAfterLoop));
        use.set(phis.computeIfAbsent(exit, block -> addPhi(op, block, added, context)).result());
      }
      uses =
          added.stream()
              .flatMap(phi -> phi.opOperands().stream())
              .filter(use -> use.value() == op.result())
              .filter(use -> isAfterLoop.test(Phis.useBlock(use).index()))
              .toList();
    }
    return phis.values();
  }

  /** Returns the uses after the loop, except lifetime markers, which must use their alloca. */
  private static List<OpOperand> usesWhere(
      Operation op, IntPredicate isAfterLoop, PassContext context) {
    List<OpOperand> uses = new ArrayList<>(0);
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      context.ir().budget().tick();
      if (isAfterLoop.test(Phis.useBlock(use).index()) && !Calls.isLifetimeMarker(use.owner())) {
        uses.add(use);
      }
    }
    return uses;
  }

  private static Operation addPhi(
      Operation op, Block block, List<Operation> added, PassContext context) {
    Context ir = context.ir();
    OpResult value = op.result();
    context.countApplied(op, PHIS, "passed %s through a phi on its way out of the loop", value);
    Operation phi = PhiOp.empty(ir, value.type()).setPosition(op.position());
    Name name = value.name();
    phi.result()
        .setName(
            name == null || name.toString().endsWith(".lcssa")
                ? name
                : ir.names().withSuffix(name, ".lcssa"));
    context.rewriter().insertBefore(requireNonNull(block.front()), phi);
    for (BlockOperand edge : CFGEditor.incomingEdges(block)) {
      boolean isReachable = Dominance.isReachable(edge.source());
      Phis.addIncoming(
          phi, isReachable ? value : Constants.poison(ir, value.type()), edge.source());
    }
    added.add(phi);
    return phi;
  }
}
