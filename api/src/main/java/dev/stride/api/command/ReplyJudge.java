package dev.stride.api.command;

import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import dev.stride.api.Problem;
import java.util.List;

/** Turns the service's reply for one file into what is printed about it, and into its status. */
record ReplyJudge(CompileFlags flags, String name, byte[] text) {
  /** Judges a failure. */
  Outcome of(Problem problem) {
    return Connection.refused(name, problem, text);
  }

  Outcome of(CompileResponse response) {
    List<Diagnostic> diagnostics = flags.select(response);
    boolean hasError = diagnostics.stream().anyMatch(each -> each.severity().equals("error"));
    Status status =
        Status.of(response.validation()).or(hasError ? Status.EXPECTATION_FAILED : Status.OK);
    StringBuilder log =
        new StringBuilder(new Messages(name, text).of(diagnostics))
            .append(Messages.of(response.validation()));
    String banner =
        response.language().equals("mlir")
            ? "// -----// IR Dump After %s //----- //\n"
            : "; *** IR Dump After %s ***\n";
    response
        .snapshots()
        .forEach(
            snapshot -> log.append(banner.replace("%s", snapshot.pass())).append(snapshot.ir()));
    // As with opt, what the printing passes write goes to standard error.
    log.append(response.output());
    return new Outcome(
        name,
        status,
        diagnostics,
        log.toString(),
        response.metrics().passes(),
        response.metrics().totalMicros());
  }
}
