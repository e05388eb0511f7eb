package dev.stride.service.http;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Diagnostic;
import dev.stride.api.Metrics;
import dev.stride.api.PassDescription;
import dev.stride.api.Problem;
import dev.stride.core.driver.CompileMetrics;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.AnalysisData;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.pass.PassRun;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the compiler's results into the records of the API. */
final class WireRecords {
  private WireRecords() {}

  /**
   * The fields of a {@link dev.stride.api.CompileResponse}. They refer to the result's texts and
   * data, which the record would need copies of.
   */
  static Map<String, Object> response(
      CompileResult.Success result, String version, boolean cached) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("version", version);
    fields.put("language", result.language().spelling());
    fields.put("ir", result.ir());
    fields.put("output", result.output());
    fields.put("diagnostics", lazily(result.diagnostics(), WireRecords::diagnostic));
    fields.put("analyses", lazily(result.analyses(), WireRecords::analysis));
    fields.put("snapshots", lazily(result.snapshots(), WireRecords::snapshot));
    ComparisonResult validation = ExecutionRecords.validation(result.validation());
    if (validation != null) {
      fields.put("validation", validation);
    }
    fields.put("metrics", metrics(result.metrics(), cached));
    return fields;
  }

  private static <T> Iterable<Object> lazily(List<T> items, Function<T, Object> conversion) {
    return () -> items.stream().map(conversion).iterator();
  }

  private static Map<String, Object> analysis(AnalysisData analysis) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("pass", analysis.pass());
    fields.put("function", analysis.function());
    if (analysis.line() != null) {
      fields.put("line", analysis.line());
    }
    fields.put("data", analysis.data());
    return fields;
  }

  private static Map<String, Object> snapshot(CompileResult.Snapshot snapshot) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("pass", snapshot.pass());
    fields.put("ir", snapshot.ir());
    if (snapshot.function() != null) {
      fields.put("function", snapshot.function());
    }
    if (snapshot.isBefore()) {
      fields.put("before", true);
    }
    return fields;
  }

  static Problem problem(CompileResult.Failure failure, boolean cached) {
    ProblemType type = ProblemType.of(failure.cause());
    return new Problem(
        type.uri(),
        type.title,
        type.status,
        failure.message(),
        diagnostics(failure),
        ExecutionRecords.validation(failure.validation()),
        metrics(failure.metrics(), cached));
  }

  static List<Diagnostic> diagnostics(CompileResult result) {
    return result.diagnostics().stream().map(WireRecords::diagnostic).toList();
  }

  private static Diagnostic diagnostic(dev.stride.core.support.Diagnostic diagnostic) {
    SourceText.Position position = diagnostic.position();
    SourceLocation source = diagnostic.source();
    return new Diagnostic(
        diagnostic.severity().spelling(),
        diagnostic.code(),
        diagnostic.message(),
        diagnostic.pass(),
        position == null ? null : position.line(),
        position == null ? null : position.column(),
        source == null
            ? null
            : new Diagnostic.Source(
                source.file(), ifKnown(source.line()), ifKnown(source.column())));
  }

  private static @Nullable Integer ifKnown(int number) {
    return number == 0 ? null : number;
  }

  static Metrics metrics(CompileMetrics metrics, boolean cached) {
    return new Metrics(
        cached,
        micros(metrics.queueNanos()),
        micros(metrics.parseNanos()),
        micros(metrics.verifyNanos()),
        micros(metrics.executeNanos()),
        micros(metrics.printNanos()),
        micros(metrics.totalNanos()),
        metrics.operationsBefore(),
        metrics.operationsAfter(),
        metrics.passes().stream().map(WireRecords::passMetrics).toList());
  }

  private static Metrics.PassMetrics passMetrics(PassRun run) {
    return new Metrics.PassMetrics(
        run.name(),
        micros(run.nanos()),
        run.changed(),
        run.operationsAfter(),
        run.counters(),
        run.declined());
  }

  private static long micros(long nanos) {
    return TimeUnit.NANOSECONDS.toMicros(nanos);
  }

  static PassDescription description(PassDefinition pass) {
    return new PassDescription(
        pass.name(),
        pass.description(),
        pass.languages().stream().sorted().map(Language::spelling).toList(),
        pass.parameters().stream().map(WireRecords::parameter).toList(),
        pass.counters());
  }

  private static PassDescription.Parameter parameter(PassParameter parameter) {
    if (parameter instanceof PassParameter.Choice choice) {
      return new PassDescription.Parameter(
          choice.name(), choice.description(), "string", choice.words().get(0), choice.words());
    }
    return parameter instanceof PassParameter.Count count
        ? new PassDescription.Parameter(
            count.name(), count.description(), "integer", count.defaultValue(), null)
        : new PassDescription.Parameter(
            parameter.name(),
            parameter.description(),
            "boolean",
            ((PassParameter.Switch) parameter).defaultValue(),
            null);
  }
}
