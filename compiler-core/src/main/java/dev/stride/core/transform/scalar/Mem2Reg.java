package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The {@code mem2reg} pass. It promotes allocas that are only loaded and stored whole to SSA.
 *
 * <pre>
 * before: entry: %x = alloca i32                after: entry: br i1 %c, label %then, label %end
 *                store i32 0, ptr %x                   then:  br label %end
 *                br i1 %c, label %then, label %end     end:   %x.0 = phi i32 [ 0, %entry ], [ 1, %then ]
 *         then:  store i32 1, ptr %x                          ret i32 %x.0
 *                br label %end
 *         end:   %v = load i32, ptr %x
 *                ret i32 %v
 * </pre>
 *
 * <p>Promoting a variable that held another's address can make that one promotable, so the pass
 * works in rounds. A round takes time in proportion to its accesses, not to the size of the
 * function.
 */
public final class Mem2Reg implements Pass.OnFunctions {
  private static final String PROMOTED = "promoted";
  private static final String PHIS = "phis";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "mem2reg",
              PassDefinition.Role.TRANSFORM,
              "Turns stack variables that are only loaded and stored whole into values and phis.",
              Mem2Reg::new,
              PROMOTED,
              PHIS)
          .onlyFor(Language.LLVM)
          .local();

  private final Replacements replacements = new Replacements();

  @Override
  public void run(Operation function, PassContext context) {
    List<Operation> allocas = new ArrayList<>();
    Region body = function.body();
    body.forEachOperation(
        op -> {
          if (op.kind() == AllocaOp.KIND) {
            allocas.add(op);
          }
        });
    if (!allocas.isEmpty()) {
      promoteAll(body, allocas, context);
    }
    for (Operation alloca : allocas) {
      PromotionObstacle obstacle =
          alloca.isAttached() ? PromotionObstacle.of(alloca, context.ir().budget()) : null;
      if (obstacle != null) {
        obstacle.report(alloca, context);
      }
    }
  }

  /** Promotes, without remarks, the promotable allocas that a pass created to get phis placed. */
  public static void promoteTemporaries(Region body, List<Operation> allocas, PassContext context) {
    if (!allocas.isEmpty()) {
      AllocaPromoter promoter = new AllocaPromoter(body, context, new Replacements());
      allocas.forEach(promoter::promote);
      promoter.finishRound();
      promoter.finish();
    }
  }

  private void promoteAll(Region body, List<Operation> allocas, PassContext context) {
    AllocaPromoter promoter = new AllocaPromoter(body, context, replacements);
    Collection<Operation> candidates = allocas;
    while (!candidates.isEmpty()) {
      List<Operation> promotable = new ArrayList<>();
      for (Operation alloca : candidates) {
        if (PromotionObstacle.of(alloca, context.ir().budget()) == null) {
          context.applied(alloca, PROMOTED, "promoted %s to a register", alloca.result());
          promotable.add(alloca);
        }
      }
      promotable.forEach(promoter::promote);
      context.count(PROMOTED, promotable.size());
      candidates = promoter.finishRound();
    }
    context.count(PHIS, promoter.finish());
  }
}
