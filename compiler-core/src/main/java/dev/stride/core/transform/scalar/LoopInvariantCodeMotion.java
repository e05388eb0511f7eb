package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.affine.AffineComposition;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.RecursiveEffects;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.MemoryEffectOpInterface;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.Lists;
import java.util.OptionalLong;

/**
 * MLIR's {@code loop-invariant-code-motion} pass. It hoists from inner structured loops first.
 *
 * <pre>
 * before: scf.for %i = ... { %a = arith.muli %x, %y; use(%a, %i) }
 * after:  %a = arith.muli %x, %y; scf.for %i = ... { use(%a, %i) }
 * </pre>
 *
 * <p>Only operations without effects move. The loop may not run at all, so they must also be
 * speculatable. An access to a tensor is not, and moves only if the loop is sure to run it.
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
          .onlyFor(Language.MLIR)
          .local();

  @Override
  public void run(Operation scope, PassContext context) {
    for (Region region : scope.regions()) {
      region.walk(
          loop -> {
            if (loop.hasTrait(Trait.LOOP)) {
              loop.regions().forEach(body -> hoistFrom(body, loop, context));
            }
          });
    }
  }

  private static void hoistFrom(Region body, Operation loop, PassContext context) {
    boolean[] isReached = {runsOnce(loop)};
    body.forEachOperation(
        op -> {
          visit(op, loop, isReached[0], context);
          isReached[0] = isReached[0] && !mayDiverge(op);
        });
  }

  /** Returns true if constant bounds show that a loop has a first iteration. */
  private static boolean runsOnce(Operation loop) {
    return RegionFlow.of(loop) instanceof RegionFlow.Counted counted
        && Lists.all(
            counted.dimensions(),
            each -> {
              OptionalLong lower = constant(each.lower());
              OptionalLong upper = constant(each.upper());
              return lower.orElse(-1) >= 0 && lower.getAsLong() < upper.orElse(0);
            });
  }

  private static OptionalLong constant(Formula.MinMax bound) {
    return AffineComposition.withConstants(bound.applied()).constantValue();
  }

  /** Asks each nested operation, because the sum of their effects is vague after a write. */
  private static boolean mayDiverge(Operation op) {
    boolean[] diverges = {(MemoryEffectOpInterface.of(op) & Effect.DIVERGE) != 0};
    for (Region region : op.regions()) {
      diverges[0] |= region.numBlocks() > 1;
      region.forEachOperation(inner -> diverges[0] = diverges[0] || mayDiverge(inner));
    }
    return diverges[0];
  }

  private static void visit(Operation op, Operation loop, boolean isReached, PassContext context) {
    if (op.hasTrait(Trait.TERMINATOR) || !isInvariant(op, loop)) {
      return;
    }
    if (op.kind().effects(op) == Effect.NONE
        && (op.kind().isSpeculatable(op) || (isReached && isTensorAccess(op)))) {
      context.countApplied(op, HOISTED, "moved this %s out of the %s", op, loop);
      context.rewriter().moveBefore(loop, op);
    } else if (op.numResults() > 0) {
      explain(op, loop, context);
    }
  }

  /** mlir-opt speculates these, although they are undefined where their sizes do not fit. */
  private static boolean isTensorAccess(Operation op) {
    return op.operands().stream().anyMatch(operand -> operand.type() instanceof TensorType)
        && RecursiveEffects.areSpeculatable(op);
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
