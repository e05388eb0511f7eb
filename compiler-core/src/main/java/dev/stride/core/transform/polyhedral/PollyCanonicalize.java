package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.FlowEditor;
import dev.stride.core.transform.flow.SimplifyCFG;
import dev.stride.core.transform.loop.LoopSimplify;
import dev.stride.core.transform.scalar.EarlyCSE;
import dev.stride.core.transform.scalar.Mem2Reg;
import dev.stride.core.transform.simplify.InstSimplify;
import java.util.List;
import java.util.Map;

/**
 * Prepares a front end's output for the polyhedral passes: it cleans up, and moves all but the
 * allocas out of the entry block, which no region may hold.
 *
 * <pre>
 * before: entry:       %i = alloca i32
 *                      store i32 0, ptr %i
 *                      br label %head
 * after:  entry:       br label %entry.split
 *         entry.split: br label %head
 *         head:        %i.0 = phi i32 [ 0, %entry.split ], ...
 * </pre>
 */
public final class PollyCanonicalize implements Pass.OnFunctions {
  private static final List<PassDefinition> STEPS =
      List.of(
          Mem2Reg.DEFINITION,
          InstSimplify.DEFINITION,
          EarlyCSE.DEFINITION,
          SimplifyCFG.DEFINITION,
          LoopSimplify.DEFINITION);

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "polly-canonicalize",
              PassDefinition.Role.TRANSFORM,
              "Prepares a front end's output for the polyhedral passes.",
              PollyCanonicalize::new,
              STEPS.stream()
                  .flatMap(step -> step.counters().stream())
                  .distinct()
                  .toArray(String[]::new))
          .onlyFor(Language.LLVM);

  private final List<Pass> steps =
      STEPS.stream()
          .map(step -> step.factory().apply(new PassArguments(Map.of(), Map.of(), Map.of())))
          .toList();

  @Override
  public void run(Operation function, PassContext context) {
    steps.forEach(step -> ((Pass.OnFunctions) step).run(function, context));
    Block entry = function.body().entry();
    Operation first = requireNonNull(entry.first());
    while (FlowEditor.belongsInEntry(first)) {
      first = requireNonNull(first.next());
    }
    if (entry.terminator().successorCount() > 1
        || (entry.terminator().successorCount() == 1 && first != entry.last())) {
      FlowEditor editor = new FlowEditor(context.rewriter(), block -> {});
      Operation jump = editor.create(BranchOp.KIND, first);
      context
          .rewriter()
          .append(
              entry,
              jump.setSuccessors(
                  editor.splitAt(first, editor.derivedName(entry.name(), ".split"))));
    }
  }
}
