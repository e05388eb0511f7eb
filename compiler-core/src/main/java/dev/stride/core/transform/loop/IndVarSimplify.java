package dev.stride.core.transform.loop;

import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

/**
 * The {@code indvars} pass. Unlike LLVM's, it only replaces exit values with their closed forms.
 * The loop stays, but may then be dead.
 *
 * <pre>
 * before: loop: %sum.next = add i32 %sum, 3            after: end: %0 = mul i32 %n, 3
 *               %i.next = add i32 %i, 1                            ret i32 %0
 *               %more = icmp ne i32 %i.next, %n
 *               br i1 %more, label %loop, label %end
 *         end:  ret i32 %sum.next
 * </pre>
 *
 * <p>As in opt, LLVM IR first goes through {@code loop-simplify}.
 */
public final class IndVarSimplify implements Pass.OnFunctions {
  static final String REPLACED = "replaced";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "indvars",
              PassDefinition.Role.TRANSFORM,
              "Replaces the values that a loop leaves behind by their closed forms.",
              IndVarSimplify::new,
              REPLACED,
              LoopSimplify.PREHEADERS,
              LoopSimplify.LATCHES,
              LoopSimplify.EXITS)
          .local();

  @Override
  public void run(Operation function, PassContext context) {
    if (function.kind() == FunctionOp.KIND) {
      if (context.analyses().get(LoopInfo.ANALYSIS, function.body()).all().isEmpty()) {
        return;
      }
      new LoopSimplifier(function.body(), context).run();
    }
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      new ExitValueRewriter(function, scev, context).run();
    }
  }
}
