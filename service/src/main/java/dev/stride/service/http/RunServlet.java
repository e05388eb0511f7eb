package dev.stride.service.http;

import dev.stride.core.interpret.FunctionRun;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Execution;
import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import dev.stride.service.work.Workers;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/** {@code POST /v1/run}. */
@Component
final class RunServlet extends PostServlet {
  RunServlet(
      StrideProperties properties, Workers workers, CompileMeters meters, BuildProperties build) {
    super(properties, workers, meters, build);
  }

  @Override
  Reply answer(HttpServletRequest request, byte[] body, long received, ReplyFormat format) {
    ExecutionFields fields =
        new ExecutionFields(limits, "ir", "function", "arguments", "buffers", "trace");
    RequestForms.read(request, body, fields);
    CompileJob job = fields.module("ir");
    FunctionRun.Order order =
        new FunctionRun.Order(
            fields.text("function"),
            fields.list("arguments"),
            fields.list("buffers"),
            fields.flag("trace"));
    CompileResult result =
        workers.run(
            budget -> new Execution(job, order, budget),
            body.length,
            true,
            received + fields.timeout().toNanos());
    return result instanceof CompileResult.Executed executed
        ? Reply.json(ExecutionRecords.response(executed, job.source(), order.traces(), version))
        : Reply.of((CompileResult.Failure) result, job, format);
  }
}
