package dev.stride.service.work;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.pass.AnalysisData;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Validation;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a result takes up. */
public final class ResultSize {
  private static final int OBJECT = 48;
  private static final int PASS = 1024;

  private ResultSize() {}

  public static long of(CompileResult result) {
    long size = PASS * (1L + result.metrics().passes().size());
    for (var diagnostic : result.diagnostics()) {
      size +=
          4 * OBJECT
              + ofData(diagnostic.message())
              + (diagnostic.source() == null ? 0 : ofData(diagnostic.source().file()));
    }
    Validation validation = result.validation();
    for (FunctionVerdict function :
        validation == null ? List.<FunctionVerdict>of() : validation.functions()) {
      size +=
          OBJECT
              + ofData(function.name())
              + ofData(function.reason())
              + ofData(function.missed())
              + ofData(function.input());
    }
    if (result instanceof CompileResult.Executed run) {
      FunctionRun.Report report = run.report();
      size +=
          ofData(report.results())
              + ofData(report.buffers())
              + ofData(report.printed())
              + 2L * OBJECT * report.trace().size();
    }
    return size + (result instanceof CompileResult.Success success ? ofContent(success) : 0);
  }

  private static long ofContent(CompileResult.Success success) {
    long size = success.ir().capacity() + success.output().capacity();
    for (CompileResult.Snapshot snapshot : success.snapshots()) {
      size += ofData(snapshot.ir());
    }
    for (AnalysisData analysis : success.analyses()) {
      size += ofData(analysis.function()) + ofData(analysis.data());
    }
    return size;
  }

  private static long ofData(@Nullable Object data) {
    if (data instanceof Map<?, ?> map) {
      return OBJECT * (1L + map.size()) + ofData(map.values());
    } else if (data instanceof Collection<?> items) {
      return OBJECT + items.stream().mapToLong(ResultSize::ofData).sum();
    }
    return data instanceof String text ? OBJECT + 2L * text.length() : OBJECT / 2;
  }
}
