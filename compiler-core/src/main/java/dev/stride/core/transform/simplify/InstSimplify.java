package dev.stride.core.transform.simplify;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code instsimplify} pass. It applies {@link InstSimplifier}, and erases dead instructions.
 *
 * <pre>
 * before:  %a = add i32 %x, 0         after:  ret i32 %x
 *          %b = shl i32 1, 0
 *          %c = mul i32 %a, %b
 *          ret i32 %c
 * </pre>
 *
 * <p>It creates no instruction, and leaves control flow as it is.
 */
public final class InstSimplify implements Pass.OnFunctions {
  private static final String SIMPLIFIED = "simplified";
  private static final String REMOVED = "removed";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "instsimplify",
              PassDefinition.Role.TRANSFORM,
              "Replaces instructions by constants or by values that exist already.",
              InstSimplify::new,
              SIMPLIFIED,
              REMOVED)
          .onlyFor(Language.LLVM)
          .local();

  private final Deque<Operation> pending = new ArrayDeque<>();
  private final BitSet queued = new BitSet();
  private @Nullable InstSimplifier simplifier;

  @Override
  public void run(Operation function, PassContext context) {
    simplifier = simplifier == null ? new InstSimplifier(function) : simplifier;
    FlowGraph graph = function.body().cfg();
    // With definitions before their uses, most instructions are visited only once.
    for (Block block : graph.reversePostorder()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        enqueue(op);
      }
    }
    while (!pending.isEmpty()) {
      Operation op = pending.remove();
      queued.clear(op.id());
      context.ir().budget().tick();
      if (op.isAttached() && Dominance.isReachable(op.block())) {
        visit(op, simplifier, context);
      }
    }
  }

  private void enqueue(@Nullable Operation op) {
    if (op != null && !op.hasTrait(Trait.DEBUG) && !queued.get(op.id())) {
      queued.set(op.id());
      pending.add(op);
    }
  }

  private void visit(Operation op, InstSimplifier rules, PassContext context) {
    Value simpler = op.hasUses() ? rules.simplify(op) : null;
    if (simpler != null) {
      context.countApplied(op, SIMPLIFIED, "replaced this %s by %s", op, simpler);
      for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
        enqueue(use.owner());
      }
      context.rewriter().replaceAllUses(op.result(), simpler);
    }
    if (!op.hasUses() && op.kind().wouldBeTriviallyDead(op)) {
      if (simpler == null) {
        context.countApplied(op, REMOVED, "removed this %s, which nothing needs", op);
      }
      List<Value> operands = op.operands();
      context.rewriter().erase(op);
      operands.stream()
          .filter(each -> each instanceof OpResult result && !result.hasUses())
          .forEach(each -> enqueue(each.definingOp()));
    }
  }
}
