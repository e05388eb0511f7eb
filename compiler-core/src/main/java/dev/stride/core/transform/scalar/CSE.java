package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

/**
 * MLIR's {@code cse} pass. It replaces an operation with an equivalent one that dominates it, and
 * erases dead operations on the way.
 *
 * <pre>
 * before: %a = arith.addi %x, %y
 *         %b = arith.addi %x, %y
 *         return %a, %b
 * after:  %a = arith.addi %x, %y
 *         return %a, %a
 * </pre>
 *
 * <p>As in mlir-opt, a read is replaced only by one in the same block with no write between them.
 */
public final class CSE implements Pass.OnScopes {
  private static final String REPLACED = "replaced";
  private static final String REMOVED = "removed";
  private static final String SAME_READ = "this %s reads what %s read, but ";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "cse",
              PassDefinition.Role.TRANSFORM,
              "Replaces operations by equivalent ones that dominate them, and erases unused ones.",
              CSE::new,
              REPLACED,
              REMOVED)
          .onlyFor(Language.MLIR)
          .local();

  /** A counter that each operation that may write memory increments. */
  private int generation;

  @Override
  public void run(Operation scope, PassContext context) {
    visitRegions(scope, new AvailableOperations(context.ir().budget()), 0, context);
  }

  /** Visits an operation's regions. Only the entries from {@code visible} on may be reused. */
  private void visitRegions(
      Operation op, AvailableOperations available, int visible, PassContext context) {
    int mark = available.size();
    int inside =
        op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
                || op.hasTrait(Trait.UNREGISTERED)
                || op.hasTrait(Trait.MASKING)
            ? mark
            : visible;
    for (Region region : op.regions()) {
      if (region.numBlocks() == 1) {
        visitBlock(region.entry(), available, inside, context);
      } else if (!region.isEmpty()) {
        visitTree(region.cfg(), available, inside, context);
      }
      available.popTo(mark);
    }
  }

  private void visitTree(
      FlowGraph graph, AvailableOperations available, int visible, PassContext context) {
    DominatorTree tree = graph.dominators();
    int[] sizeAfter = new int[graph.size()];
    for (int rank = 0; rank < tree.size(); rank++) {
      int node = tree.nodeAtRank(rank);
      if (rank > 0) {
        available.popTo(sizeAfter[tree.idom(node)]);
      }
      visitBlock(graph.block(node), available, visible, context);
      sizeAfter[node] = available.size();
    }
  }

  private void visitBlock(
      Block block, AvailableOperations available, int visible, PassContext context) {
    for (Operation op = block.front(); op != null; ) {
      Operation next = op.nextNode();
      context.ir().budget().tick();
      if (!op.hasUses() && op.kind().wouldBeTriviallyDead(op)) {
        context.countApplied(op, REMOVED, "removed this %s, which nothing needs", op);
        context.rewriter().erase(op);
      } else {
        if (!op.regions().isEmpty()) {
          visitRegions(op, available, visible, context);
        }
        visit(op, available, visible, context);
      }
      op = next;
    }
  }

  private void visit(
      Operation op, AvailableOperations available, int visible, PassContext context) {
    // If an equivalent loop has terminated before, this one terminates too.
    int effects = op.kind().effects(op) & ~(op.regions().isEmpty() ? Effect.NONE : Effect.DIVERGE);
    generation += (effects & Effect.WRITE) != 0 ? 1 : 0;
    if ((effects & ~Effect.READ) != 0 || op.numResults() == 0 || op.hasTrait(Trait.TERMINATOR)) {
      return;
    }
    int hash = OperationEquivalence.hash(op);
    AvailableOperations.Entry earlier = available.find(op, hash, visible);
    if (earlier != null
        && !isInOtherThreads(op, earlier.op)
        && (effects == Effect.NONE || isSameRead(earlier, op, context))) {
      context.countApplied(op, REPLACED, "replaced this %s by %s", op, earlier.op.result());
      context.rewriter().replaceOp(op, earlier.op.results());
    } else {
      available.add(op, hash, generation);
    }
  }

  /** Returns true if a kernel starts between the two, and they may depend on their threads. */
  private static boolean isInOtherThreads(Operation op, Operation earlier) {
    if (!op.hasTrait(Trait.THREAD_DEPENDENT) && op.regions().isEmpty()) {
      return false;
    }
    for (Operation outer = op.parentOp(); outer != earlier.parentOp(); outer = outer.parentOp()) {
      if (outer.hasTrait(Trait.KERNEL)) {
        return true;
      }
    }
    return false;
  }

  private boolean isSameRead(AvailableOperations.Entry earlier, Operation op, PassContext context) {
    Value read = earlier.op.result();
    if (earlier.op.block() != op.block()) {
      context.declined(op, "other-block", SAME_READ + "in another block", op, read);
    } else if (earlier.generation != generation) {
      context.declined(
          op, "write-between", SAME_READ + "something between them may write", op, read);
    }
    return earlier.op.block() == op.block() && earlier.generation == generation;
  }
}
