package dev.stride.core.driver;

import dev.stride.core.ir.IrModule;
import dev.stride.core.pass.PassManager;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the IR before and after the passes that a job names, until the total exceeds a limit. */
final class Snapshots implements PassManager.Listener {
  static final int MAX_BYTES = 16 << 20;

  private static final int BYTES_PER_SNAPSHOT = 128;

  private final Workspace workspace;
  private final CompileJob job;

  /** By chunk or function, since opt and mlir-opt finish one before they start the next. */
  private final Map<Integer, List<CompileResult.Snapshot>> taken = new TreeMap<>();

  private long bytes;

  Snapshots(Workspace workspace) {
    this.workspace = workspace;
    this.job = workspace.job();
  }

  @Override
  public void before(Pipeline.Step step) {
    if (job.settings().printBefore().contains(step.pass().name())) {
      takeScopes(step, true);
    }
  }

  @Override
  public void after(Pipeline.Step step, boolean changed) {
    if (bytes > MAX_BYTES || (job.has(Option.SNAPSHOTS) && !changed)) {
      return;
    }
    if (job.settings().printAfter().contains(step.pass().name())) {
      takeScopes(step, false);
    } else if (job.has(Option.SNAPSHOTS) && job.settings().printAfter().isEmpty()) {
      keep(0, step, false, null, workspace.print());
    }
  }

  private void takeScopes(Pipeline.Step step, boolean isBefore) {
    workspace.progress().enter(Progress.Phase.PRINT);
    for (int chunk = 0; chunk < workspace.modules().size() && bytes <= MAX_BYTES; chunk++) {
      IrModule module = workspace.modules().get(chunk);
      // MLIR has many chunks, and LLVM IR has one with many functions.
      int first = chunk;
      if (!workspace.isRejected(module)) {
        workspace
            .syntax()
            .printScopes(
                module, step, (order, name, ir) -> keep(first + order, step, isBefore, name, ir));
      }
    }
  }

  private void keep(
      int order, Pipeline.Step step, boolean isBefore, @Nullable String function, TextBuffer ir) {
    boolean wasCut = bytes > MAX_BYTES;
    String pass = step.pass().name();
    bytes += ir.length() + BYTES_PER_SNAPSHOT;
    if (bytes <= MAX_BYTES) {
      workspace.budget().allocate(ir.length() + BYTES_PER_SNAPSHOT);
      taken
          .computeIfAbsent(order, key -> new ArrayList<>())
          .add(new CompileResult.Snapshot(pass, ir.toString(), function, isBefore));
    } else if (!wasCut) {
      String message = "snapshots are limited to %d MiB in all, so those from '%s' on are left out";
      workspace
          .diagnostics()
          .warn("snapshots-cut", SourceText.NO_POSITION, message.formatted(MAX_BYTES >> 20, pass));
    }
    ir.discard();
  }

  List<CompileResult.Snapshot> list() {
    return taken.values().stream().flatMap(List::stream).toList();
  }
}
