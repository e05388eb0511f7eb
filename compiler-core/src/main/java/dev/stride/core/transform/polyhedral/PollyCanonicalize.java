package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.transform.flow.SimplifyCFG;
import dev.stride.core.transform.loop.LoopSimplify;
import dev.stride.core.transform.scalar.EarlyCSE;
import dev.stride.core.transform.scalar.Mem2Reg;
import dev.stride.core.transform.simplify.InstSimplify;
import java.util.List;

/**
 * A pipeline alias that prepares a front end's output for the polyhedral passes. It cleans up, and
 * moves all but the allocas out of the entry block, which cannot be part of a SCoP.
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
public final class PollyCanonicalize {
  /** The last step, like Polly's {@code CodePreparation}. A pipeline cannot name it alone. */
  private static final PassDefinition PREPARE =
      PassDefinition.of(
              "polly-prepare",
              PassDefinition.Role.TRANSFORM,
              "Splits the entry block after its allocas.",
              () -> (Pass.OnFunctions) PollyCanonicalize::splitEntryBlock)
          .onlyFor(Language.LLVM);

  public static final PassDefinition DEFINITION =
      PassDefinition.alias(
          "polly-canonicalize",
          "Prepares a front end's output for the polyhedral passes.",
          List.of(
              Mem2Reg.DEFINITION,
              InstSimplify.DEFINITION,
              EarlyCSE.DEFINITION,
              SimplifyCFG.DEFINITION,
              LoopSimplify.DEFINITION,
              DeLICM.DEFINITION,
              PREPARE));

  private PollyCanonicalize() {}

  private static void splitEntryBlock(Operation function, PassContext context) {
    Block entry = function.body().entry();
    Operation first = requireNonNull(entry.front());
    while (CFGEditor.belongsInEntry(first)) {
      first = requireNonNull(first.nextNode());
    }
    int successors = entry.terminator().numSuccessors();
    if (successors > 1 || (successors == 1 && first != entry.back())) {
      CFGEditor editor = new CFGEditor(context.rewriter(), block -> {});
      Block rest = editor.splitBlock(first, editor.derivedName(entry.name(), ".split"));
      OpBuilder.llvm(context.rewriter()).atEnd(entry).at(first).br(rest);
    }
  }
}
