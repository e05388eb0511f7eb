package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.transform.canonical.Canonicalize;
import dev.stride.core.transform.flow.SimplifyCFG;
import dev.stride.core.transform.loop.LoopFullUnroll;
import dev.stride.core.transform.loop.LoopSimplify;
import dev.stride.core.transform.scalar.CSE;
import dev.stride.core.transform.scalar.EarlyCSE;
import dev.stride.core.transform.scalar.Mem2Reg;
import dev.stride.core.transform.scalar.SROA;
import dev.stride.core.transform.simplify.InstSimplify;
import java.util.List;
import java.util.stream.Stream;

/**
 * A pipeline alias that prepares a front end's output for the polyhedral passes. It cleans up, and
 * moves all but the allocas out of the entry block, which cannot be part of a SCoP. On MLIR it runs
 * {@code canonicalize} and {@code cse}.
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
          .onlyFor(Language.LLVM)
          .local();

  /** Each round unrolls one level of loops, so this many dimensions of a table are removed. */
  private static final int MAX_UNROLL_ROUNDS = 3;

  /** Runs {@code loop-unroll-full} and {@code sroa} on just what stands in a nest's way. */
  private static final PassDefinition LOCALS =
      PassDefinition.of(
              "polly-locals",
              PassDefinition.Role.TRANSFORM,
              "Removes small local arrays from loop nests.",
              PollyCanonicalize::localArrayRemoval,
              Stream.of(LoopFullUnroll.DEFINITION, SROA.DEFINITION)
                  .flatMap(step -> step.counters().stream())
                  .toArray(String[]::new))
          .onlyFor(Language.LLVM)
          .local();

  private static final PassDefinition CLEANUP =
      PassDefinition.alias(
          "polly-cleanup",
          "Folds what unrolling and splitting have made constant.",
          List.of(InstSimplify.DEFINITION, EarlyCSE.DEFINITION, SimplifyCFG.DEFINITION));

  public static final PassDefinition DEFINITION =
      PassDefinition.alias(
          "polly-canonicalize",
          "Prepares a front end's output for the polyhedral passes.",
          List.of(
              Mem2Reg.DEFINITION,
              InstSimplify.DEFINITION,
              EarlyCSE.DEFINITION,
              SimplifyCFG.DEFINITION,
              LOCALS,
              LoopSimplify.DEFINITION,
              DeLICM.DEFINITION,
              PREPARE,
              Canonicalize.DEFINITION,
              CSE.DEFINITION));

  private PollyCanonicalize() {}

  private static Pass.OnFunctions localArrayRemoval() {
    Pass.OnScopes cleanup = (Pass.OnScopes) CLEANUP.withDefaults();
    InstSimplify folding = new InstSimplify();
    return (function, context) -> {
      if (context.analyses().get(LoopInfo.ANALYSIS, function.body()).all().isEmpty()) {
        return;
      }
      int rounds = 0;
      while (rounds < MAX_UNROLL_ROUNDS && LoopFullUnroll.unrollTableLoops(function, context)) {
        folding.run(function, context);
        rounds++;
      }
      if (SROA.splitInLoops(function, context) || rounds > 0) {
        cleanup.run(function, context);
      }
    };
  }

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
