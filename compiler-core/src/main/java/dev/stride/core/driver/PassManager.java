package dev.stride.core.driver;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Pass;
import dev.stride.core.rewrite.PassContext;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.List;

/** Runs a pipeline over a verified module, and leaves it verified. */
public final class PassManager {
  private final Workspace workspace;
  private final CompileJob job;
  private final AnalysisManager analyses;
  private final UnverifiedChanges changes;
  private final PrintedOutput output;
  private final Snapshots snapshots;
  private final List<CompileResult.AnalysisData> published = new ArrayList<>();
  private boolean printedFunction;

  public PassManager(Workspace workspace) {
    this.workspace = workspace;
    this.job = workspace.job();
    this.analyses = new AnalysisManager(workspace.budget());
    this.changes = new UnverifiedChanges(workspace);
    this.output = new PrintedOutput(workspace.budget());
    this.snapshots = new Snapshots(workspace);
  }

  public void run() {
    if (workspace.syntax().language() == Language.LLVM) {
      handleOptnone();
    }
    for (Pipeline.Step step : job.pipeline().steps()) {
      workspace.progress().enterPass(step.pass().name());
      workspace.budget().checkDeadline();
      CompileMetrics.PassRun run = runStep(step);
      workspace.progress().finishPass(run);
      // Printing takes valid IR for granted.
      if (run.changed() && (job.has(Option.VERIFY_EACH) || job.has(Option.SNAPSHOTS))) {
        verify();
      }
      if (run.changed() && job.has(Option.SNAPSHOTS)) {
        snapshots.takeAfter(run.name());
      }
    }
    verify();
    warnOfMissingFunction();
  }

  private void verify() {
    workspace.progress().enter(Progress.Phase.VERIFY);
    changes.verify();
  }

  private CompileMetrics.PassRun runStep(Pipeline.Step step) {
    RunningPass running = new RunningPass(workspace, this, step.pass());
    Pass pass = step.pass().factory().apply(step.arguments());
    if (pass instanceof Pass.OnModule onModule) {
      output.endStage();
      for (IrModule module : workspace.modules()) {
        running.runOn(module, module.root(), () -> onModule.run(module, running));
      }
      output.endPiece(-1);
    } else {
      runOnScopes(step, pass, running);
    }
    return running.finish();
  }

  private void runOnScopes(Pipeline.Step step, Pass pass, RunningPass running) {

    int index = 0;
    for (IrModule module : workspace.modules()) {
      for (Operation scope : PassAnchors.of(module, workspace.syntax().language(), step, pass)) {
        if (takes(step.pass().role(), scope)) {
          running.runOn(module, scope, () -> run(pass, scope, running));
          output.endPiece(index);
        }
        index++;
      }
    }
  }

  private boolean takes(PassDefinition.Role role, Operation scope) {
    if (role != PassDefinition.Role.PRINT || job.printFunction() == null) {
      return role != PassDefinition.Role.TRANSFORM || !isOptnone(scope);
    }
    // A name needs no numbering, so a new notation costs next to nothing.
    boolean isNamed = workspace.notationFor(scope).functionName(scope).equals(job.printFunction());
    printedFunction |= isNamed;
    return isNamed;
  }

  private void warnOfMissingFunction() {
    String name = job.printFunction();
    if (name != null && !printedFunction) {
      workspace
          .diagnostics()
          .warn(
              "nothing-printed",
              SourceText.NO_POSITION,
              "no printing pass met a function named '"
                  + Spelling.abbreviate(name)
                  + "'; write it without '@'");
    }
  }

  private static void run(Pass pass, Operation scope, PassContext context) {
    if (pass instanceof Pass.OnFunctions onFunctions) {
      onFunctions.run(scope, context);
    } else {
      ((Pass.OnScopes) pass).run(scope, context);
    }
  }

  private static boolean isOptnone(Operation op) {
    return op.kind() instanceof FunctionLike function && function.isOptimizationDisabled(op);
  }

  private void handleOptnone() {
    List<Operation> marked = new ArrayList<>(workspace.modules().get(0).functions());
    marked.removeIf(function -> !isOptnone(function));
    if (job.has(Option.IGNORE_OPTNONE)) {
      marked.forEach(function -> FunctionLike.of(function).enableOptimization(function));
    } else if (!marked.isEmpty() && job.pipeline().has(PassDefinition.Role.TRANSFORM)) {
      warnOfSkipping(marked);
    }
  }

  private void warnOfSkipping(List<Operation> marked) {
    Operation first = marked.get(0);
    Notation notation = workspace.notationFor(first);
    String message =
        notation.format(
            "'%s'%s 'optnone', which clang -O0 puts on every function, so no pass changes %s; set the option ignoreOptnone to transform such functions too",
            notation.functionName(first),
            marked.size() == 1 ? " is" : " and " + (marked.size() - 1) + " more are",
            marked.size() == 1 ? "it" : "them");
    workspace
        .diagnostics()
        .report(
            Severity.WARNING,
            "optnone-skipped",
            first.position(),
            null,
            () -> message,
            () -> notation.sourceOf(first));
  }

  AnalysisManager analyses() {
    return analyses;
  }

  UnverifiedChanges changes() {
    return changes;
  }

  PrintedOutput output() {
    return output;
  }

  List<CompileResult.AnalysisData> published() {
    return published;
  }

  List<CompileResult.Snapshot> snapshots() {
    return snapshots.list();
  }
}
