package dev.stride.api.command;

import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import dev.stride.api.Problem;
import java.util.ArrayList;
import java.util.List;

/** Turns the service's reply for one file into what is printed about it, and into its status. */
final class ReplyJudge {
  private final CompileFlags flags;
  private final String name;
  private final byte[] text;

  ReplyJudge(CompileFlags flags, String name, byte[] text) {
    this.flags = flags;
    this.name = name;
    this.text = text;
  }

  /** Judges a failure. */
  Outcome of(Problem problem) {
    boolean mayBeExpected =
        flags.verifyDiagnostics != null
            && problem.status() == 422
            && problem.findings().stream().noneMatch(each -> each.code().equals("too-large"));
    if (!mayBeExpected) {
      return Connection.refused(name, problem, text);
    }
    List<Diagnostic> left = verify(problem.findings());
    return Outcome.failed(name, hasError(left) ? Status.BAD_IR : Status.OK, left, text);
  }

  Outcome of(CompileResponse response) {
    List<Diagnostic> diagnostics = flags.remarks.judge(response);
    List<Diagnostic> forbidden = diagnostics.stream().filter(flags.remarks::forbids).toList();
    Status status =
        Status.of(response.validation())
            .or(forbidden.isEmpty() ? Status.OK : Status.EXPECTATION_FAILED);
    if (flags.verifyDiagnostics != null) {
      diagnostics.removeIf(flags.remarks::forbids);
      diagnostics = new ArrayList<>(verify(diagnostics));
      status = status.or(hasError(diagnostics) ? Status.BAD_IR : Status.OK);
      diagnostics.addAll(forbidden);
    }
    // As with opt, what the printing passes write goes to standard error.
    String log =
        new Messages(name, text).of(diagnostics)
            + Messages.of(response.validation())
            + PassReports.of(response).dumps()
            + response.output()
            + flags.instrumentation.reportsOn(response);
    return new Outcome(
        name,
        status,
        diagnostics,
        log,
        response.metrics().passes(),
        response.metrics().totalMicros());
  }

  private List<Diagnostic> verify(List<Diagnostic> diagnostics) {
    return new ExpectedDiagnostics(text, flags.splitMarker)
        .check(diagnostics, "only-expected".equals(flags.verifyDiagnostics));
  }

  private static boolean hasError(List<Diagnostic> diagnostics) {
    return diagnostics.stream().anyMatch(each -> each.severity().equals("error"));
  }
}
