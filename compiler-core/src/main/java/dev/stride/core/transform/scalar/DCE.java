package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The {@code dce} pass. It erases operations that have no uses and no side effects.
 *
 * <pre>
 * before: %a = add i32 %x, 1
 *         %b = mul i32 %a, %a
 *         ret i32 %x
 * after:  ret i32 %x
 * </pre>
 *
 * <p>As in opt, control flow stays as it is, and so do unused values that feed each other in a
 * loop.
 */
public final class DCE implements Pass.OnScopes {
  private static final String REMOVED = "removed";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "dce",
              PassDefinition.Role.TRANSFORM,
              "Erases operations whose results are unused and that have no other effect.",
              DCE::new,
              REMOVED)
          .local();

  /** The worklist of operations without uses. */
  private final Deque<Operation> unused = new ArrayDeque<>();

  /** The allocas to check when the worklist is empty, because each check scans their uses. */
  private final Set<Operation> allocas = new LinkedHashSet<>();

  @Override
  public void run(Operation scope, PassContext context) {
    for (Region region : scope.regions()) {
      region.walk(this::enqueue);
    }
    while (!unused.isEmpty() || !allocas.isEmpty()) {
      while (!unused.isEmpty()) {
        visit(unused.remove(), context);
      }
      List<Operation> batch = List.copyOf(allocas);
      batch.forEach(allocas::remove);
      batch.forEach(alloca -> eraseLoneMarkers(alloca, context));
    }
  }

  private void enqueue(Operation op) {
    if (op.hasUses()) {
      if (op.kind() == AllocaOp.KIND) {
        allocas.add(op);
      }
    } else if (!op.hasTrait(Trait.TERMINATOR) && !op.hasTrait(Trait.DEBUG)) {
      unused.add(op);
    }
  }

  private void visit(Operation op, PassContext context) {
    context.ir().budget().tick();
    if (!op.isAttached()) {
      return;
    }
    if (op.kind().wouldBeTriviallyDead(op)) {
      erase(op, context);
    } else if (op.numResults() > 0) {
      String format = "%s is unused, but this %s " + effectOf(op);
      context.declined(op, "has-effects", format, op.result(), op);
    }
  }

  private static String effectOf(Operation op) {
    if (op.hasTrait(Trait.EXCEPTION_PAD)) {
      return "receives exceptions";
    }
    return (op.kind().effects(op) & Effect.WRITE) != 0
        ? "may write memory, or is volatile or atomic"
        : "may throw or never return";
  }

  /** Erases the lifetime markers of an alloca that has no other uses. */
  private void eraseLoneMarkers(Operation alloca, PassContext context) {
    OpResult address = alloca.result();
    for (OpOperand use = address.firstUse(); use != null; use = use.nextUse()) {
      context.ir().budget().tick();
      if (!Calls.isLifetimeMarker(use.owner())) {
        return;
      }
    }
    for (OpOperand use = address.firstUse(); use != null; use = address.firstUse()) {
      erase(use.owner(), context);
    }
  }

  private void erase(Operation op, PassContext context) {
    context.countApplied(op, REMOVED, "removed this %s, which nothing needs", op);
    Set<Operation> definitions = new LinkedHashSet<>();
    collectDefinitions(op, definitions);
    for (int index = 0; index < op.regions().size(); index++) {
      op.regions().get(index).walk(inner -> collectDefinitions(inner, definitions));
    }
    context.rewriter().erase(op);
    definitions.forEach(this::enqueue);
  }

  private static void collectDefinitions(Operation op, Set<Operation> definitions) {
    for (int index = 0; index < op.numOperands(); index++) {
      Operation definition = op.operand(index).definingOp();
      if (definition != null) {
        definitions.add(definition);
      }
    }
  }
}
