package dev.stride.core.driver;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.validate.ModulePair;
import java.util.List;

/**
 * What the stages of one compilation share once its input has been read.
 *
 * @param modules one, unless the input was split into chunks
 */
public record Workspace(
    CompileJob job,
    Syntax syntax,
    List<IrModule> modules,
    Diagnostics diagnostics,
    Progress progress) {
  Budget budget() {
    return modules.get(0).context().budget();
  }

  /** For an operation that has a region. */
  Notation notationFor(Operation scope) {
    return syntax.notation(scope.body().context());
  }

  /** One chunk's module, to be run. */
  ModulePair.Version version(int chunk) {
    return new ModulePair.Version(
        modules.get(chunk), syntax.notation(modules.get(chunk).context()), job.source());
  }

  TextBuffer print() {
    progress.enter(Progress.Phase.PRINT);
    return syntax.print(modules, budget());
  }
}
