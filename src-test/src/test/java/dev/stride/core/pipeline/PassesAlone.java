package dev.stride.core.pipeline;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.LlvmSyntax;
import dev.stride.core.driver.PassManager;
import dev.stride.core.driver.Progress;
import dev.stride.core.driver.Workspace;
import dev.stride.core.ir.IrModule;
import dev.stride.core.support.Diagnostics;
import java.util.List;

/** Lets the benchmark run the pass manager, which is private to this package, on its own. */
public final class PassesAlone {
  private PassesAlone() {}

  public static Runnable prepare(CompileJob job, IrModule module) {
    Workspace workspace =
        new Workspace(
            job,
            new LlvmSyntax(job),
            List.of(module),
            new Diagnostics(job.source()),
            new Progress());
    return new PassManager(workspace)::run;
  }
}
