package dev.stride.core.pipeline;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.TextBuffer;

/** What the stages of one compilation share once its module has been read. */
record Workspace(
    CompileJob job, Syntax syntax, IrModule module, Diagnostics diagnostics, Progress progress) {
  Budget budget() {
    return module.context().budget();
  }

  Notation newNotation() {
    return syntax.notation(module.context(), job.source());
  }

  TextBuffer print() {
    progress.enter(Progress.Phase.PRINT);
    int posted = job.source().bytes().length;
    TextBuffer out = new TextBuffer(budget(), posted + posted / 16 + 256);
    syntax.print(module, job.name(), out);
    return out;
  }
}
