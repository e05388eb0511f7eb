package dev.stride.service.http;

import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import dev.stride.api.Metrics;
import dev.stride.api.PassDescription;
import dev.stride.api.Problem;
import dev.stride.core.ir.Language;
import dev.stride.core.pipeline.CompileMetrics;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.rewrite.PassParameter;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns the compiler's results into the records of the API. */
final class WireRecords {
  private WireRecords() {}

  static CompileResponse response(CompileResult.Success result, String version, boolean cached) {
    return new CompileResponse(
        version,
        result.language().spelling(),
        result.ir().toString(),
        result.output().toString(),
        diagnostics(result),
        result.analyses().stream()
            .map(
                each ->
                    new CompileResponse.AnalysisResult(
                        each.pass(), each.function(), each.line(), each.data()))
            .toList(),
        result.snapshots().stream()
            .map(each -> new CompileResponse.Snapshot(each.pass(), each.ir()))
            .toList(),
        ExecutionRecords.validation(result.validation()),
        metrics(result.metrics(), cached));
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

  private static Metrics.PassMetrics passMetrics(CompileMetrics.PassRun run) {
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
