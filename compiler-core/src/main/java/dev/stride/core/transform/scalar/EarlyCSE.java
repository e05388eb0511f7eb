package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.transform.simplify.InstSimplifier;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code early-cse} pass. It walks the dominator tree and replaces repeated computations, loads
 * of available values, and conditions that a dominating branch has decided.
 *
 * <pre>
 * before:  store i32 %v, ptr %p         after:  store i32 %v, ptr %p
 *          store i32 0, ptr @other              store i32 0, ptr @other
 *          %a = load i32, ptr %p                %b = add i32 %v, 1
 *          %b = add i32 %a, 1                   %d = mul i32 %b, %b
 *          %c = add nsw i32 1, %v
 *          %d = mul i32 %b, %c          (%p is an alloca)
 * </pre>
 */
public final class EarlyCSE implements Pass.OnFunctions {
  static final String SIMPLIFIED = "simplified";
  static final String REPLACED = "replaced";
  static final String LOADS = "loads-forwarded";
  static final String STORES = "stores-removed";
  static final String REMOVED = "removed";

  private static final PassParameter.Switch MEMORY =
      new PassParameter.Switch(
          "memssa", "Look past writes that alias analysis shows to be elsewhere.", true);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
              "early-cse",
              PassDefinition.Role.TRANSFORM,
              "Replaces repeated computations and loads, and erases stores that change nothing.",
              Set.of(Language.LLVM),
              List.of(MEMORY),
              List.of(SIMPLIFIED, REPLACED, LOADS, STORES, REMOVED),
              arguments -> new EarlyCSE(arguments.get(MEMORY)))
          .local();

  private final boolean usesAliasAnalysis;
  private @Nullable InstSimplifier simplifier;

  private EarlyCSE(boolean usesAliasAnalysis) {
    this.usesAliasAnalysis = usesAliasAnalysis;
  }

  @Override
  public void run(Operation function, PassContext context) {
    simplifier = simplifier == null ? new InstSimplifier(function) : simplifier;
    FlowGraph graph = function.body().cfg();
    DominatorTree tree = graph.dominators();
    AvailableValues available =
        new AvailableValues(function, simplifier, usesAliasAnalysis, context);
    InterveningWrites writes = new InterveningWrites(graph, context.ir().budget());
    AvailableValues.Mark[] atEnd = new AvailableValues.Mark[graph.size()];
    for (int node : inTreeOrder(graph)) {
      if (node != 0) {
        AvailableValues.Mark parent = atEnd[tree.idom(node)];
        available.returnTo(parent, writes.atStartOf(node, parent.history()));
      }
      available.visit(graph.block(node));
      atEnd[node] = available.mark();
    }
  }

  /** Returns a preorder of the dominator tree that has the arms of a branch before their join. */
  private static int[] inTreeOrder(FlowGraph graph) {
    DominatorTree tree = graph.dominators();
    int[] nextRank = new int[graph.size()];
    int[] order = new int[tree.size()];
    for (Block block : graph.reversePostorder()) {
      int node = block.index();
      int rank = node == 0 ? 0 : nextRank[tree.idom(node)];
      if (node != 0) {
        nextRank[tree.idom(node)] += tree.rankAfterSubtree(node) - tree.rank(node);
      }
      nextRank[node] = rank + 1;
      order[rank] = node;
    }
    return order;
  }
}
