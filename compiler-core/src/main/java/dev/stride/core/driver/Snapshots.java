package dev.stride.core.driver;

import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/** Keeps the IR after each pass that changed it, until the total exceeds a limit. */
final class Snapshots {
  static final int MAX_BYTES = 16 << 20;

  private final Workspace workspace;
  private final List<CompileResult.Snapshot> taken = new ArrayList<>();
  private long bytes;

  Snapshots(Workspace workspace) {
    this.workspace = workspace;
  }

  void takeAfter(String pass) {
    if (bytes > MAX_BYTES) {
      return;
    }
    TextBuffer ir = workspace.print();
    bytes += ir.length();
    if (bytes <= MAX_BYTES) {
      taken.add(new CompileResult.Snapshot(pass, ir.toString()));
      return;
    }
    String message = "snapshots are limited to %d MiB in all, so those from '%s' on are left out";
    workspace
        .diagnostics()
        .warn("snapshots-cut", SourceText.NO_POSITION, message.formatted(MAX_BYTES >> 20, pass));
  }

  List<CompileResult.Snapshot> list() {
    return taken;
  }
}
