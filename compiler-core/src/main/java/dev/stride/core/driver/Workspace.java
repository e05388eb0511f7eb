package dev.stride.core.driver;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.CompilationUnit;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.validate.ModulePair;
import java.util.List;
import java.util.Map;

/**
 * What the stages of one compilation share once its input has been read.
 *
 * @param rejected with {@link Option#KEEP_GOING}, the chunks that have an error
 */
record Workspace(
    CompileJob job,
    Syntax syntax,
    List<IrModule> modules,
    Diagnostics diagnostics,
    Progress progress,
    Map<IrModule, InvalidInputException> rejected)
    implements CompilationUnit {
  @Override
  public Language language() {
    return syntax.language();
  }

  @Override
  public SourceText source() {
    return job.source();
  }

  @Override
  public int operationCount() {
    return progress.operations();
  }

  @Override
  public ModuleVerifier verifier(Budget budget) {
    return syntax.verifier(budget);
  }

  @Override
  public Notation notationFor(Operation scope) {
    return syntax.notation(scope.body().context());
  }

  @Override
  public boolean isRejected(IrModule module) {
    return rejected.containsKey(module);
  }

  @Override
  public void reject(IrModule module, InvalidInputException error) {
    if (!job.keepsGoingAfter(error, language())) {
      throw error;
    }
    rejected.put(module, error);
  }

  /** Returns the module of one chunk, with what the interpreter needs to run it. */
  ModulePair.Version version(int chunk) {
    IrModule module = modules.get(chunk);
    return new ModulePair.Version(module, notationFor(module.root()), source());
  }

  TextBuffer print() {
    progress.enter(Progress.Phase.PRINT);
    return syntax.print(modules, this::isRejected, budget());
  }
}
