package dev.stride.core.pipeline;

import dev.stride.core.analysis.Analyses;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Pass;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.Severity;
import java.util.ArrayList;
import java.util.List;

/** Runs a pipeline over a verified module, and leaves it verified. */
final class PassManager {
  private final Workspace workspace;
  private final CompileJob job;
  private final Analyses analyses;
  private final UnverifiedChanges changes;
  private final PrintedOutput output;
  private final Snapshots snapshots;
  private final List<CompileResult.AnalysisData> published = new ArrayList<>();

  PassManager(Workspace workspace) {
    this.workspace = workspace;
    this.job = workspace.job();
    this.analyses = new Analyses(workspace.budget());
    this.changes = new UnverifiedChanges(workspace);
    this.output = new PrintedOutput(workspace.budget());
    this.snapshots = new Snapshots(workspace);
  }

  void run() {
    handleOptnone();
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
  }

  private void verify() {
    workspace.progress().enter(Progress.Phase.VERIFY);
    changes.verify();
  }

  private CompileMetrics.PassRun runStep(Pipeline.Step step) {
    RunningPass running = new RunningPass(workspace, this, step.pass());
    Pass pass = step.pass().factory().apply(step.arguments());
    IrModule module = workspace.module();
    if (pass instanceof Pass.OnFunctions onFunctions) {
      boolean transforms = step.pass().role() == PassDefinition.Role.TRANSFORM;
      List<Operation> functions = module.functions();
      for (int index = 0; index < functions.size(); index++) {
        Operation function = functions.get(index);
        if (!transforms || !isOptnone(function)) {
          running.runOn(function, () -> onFunctions.run(function, running));
          output.endPiece(index);
        }
      }
    } else {
      output.endStage();
      running.runOn(module.root(), () -> ((Pass.OnModule) pass).run(module, running));
      output.endPiece(-1);
    }
    return running.finish();
  }

  private static boolean isOptnone(Operation function) {
    return FunctionLike.of(function).isOptimizationDisabled(function);
  }

  private void handleOptnone() {
    List<Operation> marked = new ArrayList<>(workspace.module().functions());
    marked.removeIf(function -> !isOptnone(function));
    if (job.has(Option.IGNORE_OPTNONE)) {
      marked.forEach(function -> FunctionLike.of(function).enableOptimization(function));
    } else if (!marked.isEmpty() && job.pipeline().has(PassDefinition.Role.TRANSFORM)) {
      warnOfSkipping(marked);
    }
  }

  private void warnOfSkipping(List<Operation> marked) {
    Operation first = marked.get(0);
    Notation notation = workspace.newNotation();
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

  Analyses analyses() {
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
