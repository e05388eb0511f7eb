package dev.stride.core.driver;

import static java.util.Objects.requireNonNull;

import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.ModulePair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs one function of a module in the interpreter. */
public final class RunTask extends Task {
  private static final Map<RunOutcome.Kind, String> CODES =
      Map.of(
          RunOutcome.Kind.UNDEFINED, "undefined-behavior",
          RunOutcome.Kind.UNSUPPORTED, "not-executable",
          RunOutcome.Kind.EXHAUSTED, "limit-reached");

  private final FunctionRun.Request order;

  public RunTask(CompileJob job, FunctionRun.Request order, Budget budget) {
    super(job, budget);
    this.order = order;
  }

  @Override
  CompileResult perform(ModuleReader first) {
    Workspace workspace = first.read();
    progress.enter(Progress.Phase.EXECUTE);
    ModulePair.Version version = workspace.version(0);
    Notation notation = version.notation();
    FunctionRun.Report report = FunctionRun.of(version.module(), notation, order);
    RunOutcome ending = report.outcome();
    String message = ending.describe(notation);
    List<Diagnostic> diagnostics = new ArrayList<>(first.diagnostics().list());
    if (!ending.isComplete()) {
      Operation op = requireNonNull(ending.op());
      String code = requireNonNull(CODES.get(ending.kind()));
      SourceText.Position position = version.source().locate(op.position());
      diagnostics.add(
          0, new Diagnostic(Severity.ERROR, code, message, null, position, notation.sourceOf(op)));
    }
    return new CompileResult.Executed(
        workspace.language(), report, message, diagnostics, progress.metrics());
  }
}
