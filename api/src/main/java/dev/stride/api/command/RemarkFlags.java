package dev.stride.api.command;

import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose remarks. The service matches their patterns and checks their codes. */
final class RemarkFlags {
  @Option(names = "--remarks", description = "Say why each candidate was or was not rewritten.")
  boolean all;

  @Option(
      names = "--pass-remarks",
      paramLabel = "PATTERN",
      description =
          "Say what the passes that match rewrote, such as 'polly-opt|licm'. With --remarks, give all their remarks.")
  String passed = "";

  @Option(
      names = "--pass-remarks-missed",
      paramLabel = "PATTERN",
      description = "Say what the passes that match left alone.")
  String missed = "";

  @Option(
      names = "--pass-remarks-analysis",
      paramLabel = "PATTERN",
      description = "Say what the printing passes that match found.")
  String analysis = "";

  @Option(
      names = "--fail-on-remark",
      paramLabel = "CODE",
      split = ",",
      description = "Fail if a remark or a warning has this code.")
  Set<String> forbidden = new LinkedHashSet<>();

  void check() {
    if (forbidden.stream().anyMatch(code -> code.isEmpty() || !code.equals(code.strip()))) {
      throw new IllegalArgumentException("--fail-on-remark takes codes between commas, no spaces");
    }
  }

  void addTo(Map<String, Boolean> options, Map<String, String> settings) {
    options.put("remarks", all);
    settings.put("remarksPassed", passed);
    settings.put("remarksMissed", missed);
    settings.put("remarksAnalysis", analysis);
    settings.put("remarkCodes", String.join(",", forbidden));
  }

  /** Returns the pattern of the passes whose remarks of all kinds are wanted, if it is needed. */
  @Nullable String ofAllKinds() {
    if (!all || (passed + missed + analysis).isEmpty()) {
      return null;
    }
    return passed.isEmpty() ? ".*" : passed;
  }

  /** Returns the diagnostics of a reply, in which those with a forbidden code become errors. */
  List<Diagnostic> judge(CompileResponse response) {
    List<Diagnostic> judged = new ArrayList<>();
    Set<String> unseen = new LinkedHashSet<>(forbidden);
    for (Diagnostic each : response.diagnostics()) {
      unseen.remove(each.code());
      judged.add(forbids(each) ? asError(each) : each);
    }
    // A reply holds only so many remarks, but the counts are complete.
    if (judged.stream().anyMatch(each -> each.code().equals("too-many-diagnostics"))) {
      unseen.stream()
          .filter(code -> isCounted(code, response))
          .map(
              code ->
                  Outcome.error(code, "a remark with this code is among those that were left out"))
          .forEach(judged::add);
    }
    return judged;
  }

  boolean forbids(Diagnostic diagnostic) {
    return forbidden.contains(diagnostic.code());
  }

  private static boolean isCounted(String code, CompileResponse response) {
    return response.metrics().passes().stream()
        .anyMatch(
            run -> run.declined().containsKey(code) || run.counters().getOrDefault(code, 0) > 0);
  }

  private static Diagnostic asError(Diagnostic remark) {
    return new Diagnostic(
        "error",
        remark.code(),
        remark.message(),
        remark.pass(),
        remark.line(),
        remark.column(),
        remark.source());
  }
}
