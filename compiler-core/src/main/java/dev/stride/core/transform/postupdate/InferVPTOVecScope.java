package dev.stride.core.transform.postupdate;

import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Wraps each run of vector operations in a {@code pto.vecscope}, and ends the request with an error
 * where that is not possible.
 *
 * <pre>
 * before: pto.wait_flag[...]; scf.for { pto.vlds; pto.vsts }; pto.set_flag[...]
 * after:  pto.wait_flag[...]; pto.vecscope { scf.for { pto.vlds; pto.vsts } }; pto.set_flag[...]
 * </pre>
 */
public final class InferVPTOVecScope implements Pass.OnScopes {
  static final String SCOPES = "scopes";
  static final String COPIES = "rematerialized";
  private static final String NO_SCOPE = "no-vecscope";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "pto-infer-vpto-vecscope",
              PassDefinition.Role.TRANSFORM,
              "Wraps each run of pto vector operations, with the loops and ifs that hold them, in a pto.vecscope.",
              InferVPTOVecScope::new,
              SCOPES,
              COPIES)
          .onlyFor(Language.MLIR);

  private ScopeRoles roles = new ScopeRoles();

  @Override
  public void run(Operation scope, PassContext context) {
    for (Operation function : IrModule.functionsIn(scope)) {
      visit(function.body(), context);
      roles = new ScopeRoles();
    }
    checkUnvisited(scope, true, context);
  }

  /** Visits the blocks from the last to the first, so that uses have their scopes already. */
  private void visit(Region region, PassContext context) {
    List<Block> blocks = DominanceOrder.blocksOf(region);
    for (int index = blocks.size() - 1; index >= 0; index--) {
      visit(blocks.get(index), context);
    }
  }

  private void visit(Block block, PassContext context) {
    Deque<Operation> segment = new ArrayDeque<>();
    boolean madeScope = false;
    for (Operation op = block.back(); op != null; op = op.prevNode()) {
      context.ir().budget().tick();
      if (op.hasTrait(Trait.TERMINATOR) || roles.of(op) == ScopeRoles.Role.BOUNDARY) {
        madeScope |= close(segment, context);
        visitInside(op, context);
      } else {
        segment.addFirst(op);
      }
    }
    if (close(segment, context) || madeScope) {
      hoistBlockQueries(block, context.rewriter());
    }
  }

  private boolean close(Deque<Operation> segment, PassContext context) {
    List<Operation> ops = List.copyOf(segment);
    segment.clear();
    return new SegmentScoper(ops, roles, context, op -> visitInside(op, context)).run();
  }

  private void visitInside(Operation op, PassContext context) {
    if (op.kind() != PtoDialect.VECSCOPE
        && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
        && !op.hasTrait(Trait.UNREGISTERED)) {
      op.regions().forEach(region -> visit(region, context));
    }
  }

  /** Moves the block queries beside a new scope out of the loops around them, as PTOAS does. */
  private void hoistBlockQueries(Block block, Rewriter rewriter) {
    Operation outermost = block.parent().parentOp();
    if (!outermost.hasTrait(Trait.LOOP)) {
      return;
    }
    while (outermost.parentOp().hasTrait(Trait.LOOP)) {
      outermost = outermost.parentOp();
    }
    Operation op = block.front();
    while (op != null) {
      Operation next = op.nextNode();
      if (PtoDialect.isBlockQuery(op)) {
        rewriter.moveBefore(outermost, op);
      }
      op = next;
    }
  }

  /** Reports the vector operations in places where no scope is made. */
  private static void checkUnvisited(Operation op, boolean isReachable, PassContext context) {
    context.ir().budget().tick();
    if (PtoDialect.isAnyScope(op)) {
      return;
    }
    // Calls, terminators and loops only pass vectors on.
    boolean forwards =
        ScopeRoles.isCall(op) || op.hasTrait(Trait.TERMINATOR) || !op.regions().isEmpty();
    if (!forwards && ScopeRoles.usesVectors(op)) {
      reportUnscoped(op, isReachable, context);
    }
    for (Region region : op.regions()) {
      region.forEachOperation(
          inner ->
              checkUnvisited(inner, isReachable && Dominance.isReachable(inner.block()), context));
    }
  }

  private static void reportUnscoped(Operation op, boolean isReachable, PassContext context) {
    if (isReachable) {
      String format =
          "this %s gets no 'pto.vecscope': none is made outside a function, or in or around an"
              + " unknown operation that has regions or ends its block";
      throw new InvalidInputException(
          ErrorCode.NO_VECSCOPE, op.position(), context.notation().format(format, op));
    }
    context.warn(op, NO_SCOPE, "this %s gets no 'pto.vecscope', since it cannot be reached", op);
  }
}
