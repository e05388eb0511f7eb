package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

/**
 * MLIR's {@code loop-invariant-code-motion} pass. It hoists from inner structured loops first.
 *
 * <pre>
 * before: scf.for %i = ... { %a = arith.muli %x, %y; use(%a, %i) }
 * after:  %a = arith.muli %x, %y; scf.for %i = ... { use(%a, %i) }
 * </pre>
 *
 * <p>The loop may not run at all, so only speculatable operations without effects move.
 */
public final class LoopInvariantCodeMotion implements Pass.OnScopes {
  private static final String HOISTED = "hoisted";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "loop-invariant-code-motion",
              PassDefinition.Role.TRANSFORM,
              "Moves operations without effects out of the scf and affine loops that they do not depend on.",
              LoopInvariantCodeMotion::new,
              HOISTED)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {
    for (Region region : scope.regions()) {
      region.walk(
          loop -> {
            if (loop.hasTrait(Trait.LOOP)) {
              loop.regions().forEach(body -> body.forEachOperation(op -> visit(op, loop, context)));
            }
          });
    }
  }

  private static void visit(Operation op, Operation loop, PassContext context) {
    if (op.hasTrait(Trait.TERMINATOR) || !isInvariant(op, loop)) {
      return;
    }
    if (op.kind().effects(op) == Effect.NONE && op.kind().isSpeculatable(op)) {
      context.countApplied(op, HOISTED, "moved this %s out of the %s", op, loop);
      context.rewriter().moveBefore(loop, op);
    } else if (op.numResults() > 0) {
      explain(op, loop, context);
    }
  }

  private static void explain(Operation op, Operation loop, PassContext context) {
    String start = "this %s does not depend on the %s, but ";
    if ((op.kind().effects(op) & ~Effect.DIVERGE) == Effect.NONE) {
      context.declined(
          op,
          "not-speculatable",
          start + "may be undefined or never end where the loop would not have run it",
          op,
          loop);
    } else {
      context.declined(op, "has-effects", start + "may read, write or allocate memory", op, loop);
    }
  }

  /**
   * Returns true if an operation and those nested in it use no value that the loop's own regions
   * define. No other value of the loop is visible to it.
   */
  private static boolean isInvariant(Operation op, Operation loop) {
    for (int index = 0; index < op.numOperands(); index++) {
      if (op.operand(index) instanceof LocalValue local
          && local.parentBlock().parent().parentOp() == loop) {
        return false;
      }
    }
    for (Region region : op.regions()) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        for (Operation inner = block.front(); inner != null; inner = inner.nextNode()) {
          region.context().budget().tick();
          if (!isInvariant(inner, loop)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
