package dev.stride.service.http;

import static java.util.Objects.requireNonNull;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Metrics;
import dev.stride.api.RunResponse;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what runs and comparisons found into the records of the API. */
final class ExecutionRecords {
  private ExecutionRecords() {}

  static RunResponse response(
      CompileResult.Executed result, SourceText source, boolean traced, String version) {
    FunctionRun.Report report = result.report();
    RunResponse.Trace trace =
        traced
            ? new RunResponse.Trace(
                report.accesses(),
                report.trace().stream().map(each -> access(each, source)).toList())
            : null;
    return new RunResponse(
        version,
        result.language().spelling(),
        report.outcome().kind().spelling(),
        result.detail(),
        report.results(),
        report.buffers(),
        report.printed().getOrDefault(StdioFunctions.OUTPUT, ""),
        report.printed().getOrDefault(StdioFunctions.ERRORS, ""),
        report.steps(),
        trace,
        WireRecords.diagnostics(result),
        WireRecords.metrics(result.metrics(), false));
  }

  private static RunResponse.MemoryAccess access(
      FunctionRun.TracedAccess access, SourceText source) {
    return new RunResponse.MemoryAccess(
        access.writes() ? "write" : "read",
        access.buffer(),
        access.offset(),
        access.size(),
        requireNonNull(source.locate(access.op().position())).line());
  }

  static ComparisonResult response(CompileResult.Compared result) {
    return comparison(
        result.validation(),
        WireRecords.diagnostics(result),
        WireRecords.metrics(result.metrics(), false));
  }

  static @Nullable ComparisonResult validation(@Nullable Validation validation) {
    return validation == null ? null : comparison(validation, null, null);
  }

  private static ComparisonResult comparison(
      Validation validation,
      @Nullable List<dev.stride.api.Diagnostic> diagnostics,
      @Nullable Metrics metrics) {
    return new ComparisonResult(
        validation.verdict().spelling(),
        validation.proved(),
        validation.runs(),
        validation.reason(),
        validation.pass(),
        validation.functions().stream().map(ExecutionRecords::function).toList(),
        validation.onlyBefore(),
        validation.onlyAfter(),
        diagnostics,
        metrics);
  }

  private static ComparisonResult.FunctionResult function(FunctionVerdict found) {
    SourceText.Position position = found.position();
    return new ComparisonResult.FunctionResult(
        found.name(),
        found.verdict().spelling(),
        found.proved(),
        found.runs(),
        new ComparisonResult.Blocks(found.blocksCovered(), found.blocks(), found.missed()),
        found.reason(),
        found.input(),
        position == null ? null : position.line(),
        position == null ? null : position.column());
  }
}
