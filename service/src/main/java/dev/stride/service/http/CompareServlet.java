package dev.stride.service.http;

import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.ModuleComparison;
import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import dev.stride.service.work.Workers;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/** {@code POST /v1/compare}. */
@Component
final class CompareServlet extends PostServlet {
  CompareServlet(
      StrideProperties properties, Workers workers, CompileMeters meters, BuildProperties build) {
    super(properties, workers, meters, build);
  }

  @Override
  Reply answer(HttpServletRequest request, byte[] body, long received, ReplyFormat format) {
    ExecutionFields fields = new ExecutionFields(limits, "before", "after");
    RequestForms.read(request, body, fields);
    CompileJob before = fields.module("before");
    CompileJob after = fields.module("after");
    CompileResult result =
        workers.run(
            budget -> new ModuleComparison(before, after, budget),
            body.length,
            true,
            received + fields.timeout().toNanos());
    return result instanceof CompileResult.Compared compared
        ? Reply.json(ExecutionRecords.response(compared))
        : Reply.of((CompileResult.Failure) result, before, format);
  }
}
