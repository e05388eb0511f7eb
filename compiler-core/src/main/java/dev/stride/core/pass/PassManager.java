package dev.stride.core.pass;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Threading;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs pipelines over verified modules and leaves them verified, like {@code mlir::PassManager}. It
 * runs each pass on all functions before it starts the next pass.
 */
public final class PassManager {
  /**
   * The settings of a pass manager.
   *
   * @param ignoreOptnone whether {@code optnone} is dropped, so that all functions are transformed
   * @param verifyEach whether the IR is verified after each pass that changed it
   * @param remarks the remarks that are reported
   * @param structured whether the results of printing passes are kept as data too
   * @param printFunction the only function that printing passes look at, or null for all
   */
  public record Options(
      boolean ignoreOptnone,
      boolean verifyEach,
      RemarkSelection remarks,
      boolean structured,
      @Nullable String printFunction) {}

  /** Sees the IR between passes. With {@code verifyEach}, that IR has been verified. */
  public interface Listener {
    Listener NONE = new Listener() {};

    default void before(Pipeline.Step step) {}

    default void after(Pipeline.Step step, boolean changed) {}
  }

  final CompilationUnit unit;
  final Options options;
  private final AnalysisManager analyses;
  final UnverifiedChanges changes;
  private final PrintedOutput output;
  private final PassInstrumentation instrumentation;
  private final List<AnalysisData> published = new ArrayList<>();
  private boolean printedFunction;

  public PassManager(CompilationUnit unit, Options options, PassInstrumentation instrumentation) {
    this.unit = unit;
    this.options = options;
    this.instrumentation = instrumentation;
    this.analyses = new AnalysisManager(unit.budget());
    this.changes = new UnverifiedChanges(unit);
    this.output = new PrintedOutput(unit.budget());
  }

  public void run(Pipeline pipeline, Listener listener) {
    if (unit.language() == Language.LLVM) {
      handleOptnone(pipeline);
    }
    for (Pipeline.Step step : pipeline.steps()) {
      listener.before(step);
      instrumentation.beforePass(step.pass().name());
      unit.budget().checkDeadline();
      PassRun run = runStep(step);
      instrumentation.afterPass(run);
      if (run.changed() && options.verifyEach) {
        verify();
      }
      listener.after(step, run.changed());
    }
    verify();
    warnOfMissingFunction();
  }

  private void verify() {
    instrumentation.beforeVerify();
    changes.verify();
  }

  private PassRun runStep(Pipeline.Step step) {
    RunningPass running = new RunningPass(this, step.pass(), analyses, output);
    Pass pass = step.pass().factory().apply(step.arguments());
    if (pass instanceof Pass.OnModule onModule) {
      output.endStage();
      forEachModule(running, module -> onModule.run(module, running));
      output.endPiece(-1);
    } else {
      runOnScopes(step, (Pass.OnScopes) pass, running);
    }
    return running.finish();
  }

  private void runOnScopes(Pipeline.Step step, Pass.OnScopes pass, RunningPass running) {
    int[] index = {0};
    forEachModule(
        running,
        module -> {
          List<Operation> scopes = PassAnchors.of(module, unit.language(), step, pass);
          if (running.mayFork()
              && options.printFunction == null
              && Threading.isAvailable(module.context(), scopes)) {
            // Only a job with one module has idle workers, so its indices start at 0.
            runInParallel(step, module, scopes, running);
            return;
          }
          for (Operation scope : scopes) {
            if (shouldRun(step.pass().role(), scope)) {
              running.runOn(pass, scope, index[0]);
            }
            index[0]++;
          }
          pass.finish(module);
        });
  }

  private void runInParallel(
      Pipeline.Step step, IrModule module, List<Operation> scopes, RunningPass running) {
    record Instance(Pass.OnScopes pass, RunningPass context) {}
    Threading.parallelFor(
            module.context(),
            scopes.size(),
            fork ->
                new Instance(
                    (Pass.OnScopes) step.pass().factory().apply(step.arguments()),
                    running.fork(module, fork.budget())),
            (instance, index) -> {
              if (shouldRun(step.pass().role(), scopes.get(index))) {
                instance.context.runOn(instance.pass, scopes.get(index), index);
              }
            })
        .forEach(instance -> running.join(instance.context));
  }

  private void forEachModule(RunningPass running, Consumer<IrModule> work) {
    for (IrModule module : unit.modules()) {
      if (!unit.isRejected(module)) {
        running.enter(module);
        try {
          work.accept(module);
        } catch (InvalidInputException error) {
          unit.reject(module, error);
          changes.abandon(module.root());
        }
        unit.budget().repayDownTo(0);
      }
    }
  }

  private boolean shouldRun(PassDefinition.Role role, Operation scope) {
    if (role != PassDefinition.Role.PRINT || options.printFunction == null) {
      return role != PassDefinition.Role.TRANSFORM || !isOptnone(scope);
    }
    // A name needs no numbering, so a new notation costs next to nothing.
    boolean isNamed = unit.notationFor(scope).functionName(scope).equals(options.printFunction);
    printedFunction |= isNamed;
    return isNamed;
  }

  private void warnOfMissingFunction() {
    String name = options.printFunction;
    if (name != null && !printedFunction) {
      String format = "no printing pass met a function named '%s'; write it without '@'";
      String message = format.formatted(Spelling.abbreviate(name));
      unit.diagnostics().warn("nothing-printed", SourceText.NO_POSITION, message);
    }
  }

  private static boolean isOptnone(Operation op) {
    return op.kind() instanceof FunctionLike function && function.isOptimizationDisabled(op);
  }

  private void handleOptnone(Pipeline pipeline) {
    List<Operation> marked = new ArrayList<>(unit.modules().get(0).functions());
    marked.removeIf(function -> !isOptnone(function));
    if (options.ignoreOptnone) {
      marked.forEach(function -> FunctionLike.of(function).enableOptimization(function));
    } else if (!marked.isEmpty() && pipeline.has(PassDefinition.Role.TRANSFORM)) {
      warnOfSkipping(marked);
    }
  }

  private void warnOfSkipping(List<Operation> marked) {
    Operation first = marked.get(0);
    Notation notation = unit.notationFor(first);
    String message =
        notation.format(
            "'%s'%s 'optnone', which clang -O0 puts on every function, so no pass changes %s; set the option ignoreOptnone to transform such functions too",
            notation.functionName(first),
            marked.size() == 1 ? " is" : " and " + (marked.size() - 1) + " more are",
            marked.size() == 1 ? "it" : "them");
    Supplier<@Nullable SourceLocation> source = () -> notation.sourceOf(first);
    unit.diagnostics()
        .report(Severity.WARNING, "optnone-skipped", first.position(), null, () -> message, source);
  }

  /** Returns the functions, or other scopes, that passes have changed. */
  public Set<Operation> changedScopes() {
    return changes.all();
  }

  /** Returns what the printing passes wrote. Call it once, after the last pass. */
  public TextBuffer finishOutput() {
    return output.finish();
  }

  public List<AnalysisData> published() {
    return published;
  }
}
