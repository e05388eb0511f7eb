package dev.stride.core.driver;

import dev.stride.core.ir.IrModule;
import dev.stride.core.pass.PassManager;
import dev.stride.core.support.Diagnostics;
import java.util.HashMap;
import java.util.List;

/** Lets the benchmark run passes on a module that is already parsed. */
public final class PassesAlone {
  private PassesAlone() {}

  public static Runnable prepare(CompileJob job, IrModule module) {
    Workspace workspace =
        new Workspace(
            job,
            new LlvmSyntax(job),
            List.of(module),
            new Diagnostics(job.source()),
            new Progress(),
            new HashMap<>());
    PassManager passes = new PassManager(workspace, job.passOptions(), workspace.progress());
    return () -> passes.run(job.pipeline(), PassManager.Listener.NONE);
  }
}
