package dev.stride.service.http;

import dev.stride.core.interpret.FunctionRun;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Execution;
import org.springframework.stereotype.Component;

/** {@code POST /v1/run}. */
@Component
final class RunServlet extends PostServlet {
  RunServlet(Backend backend) {
    super(backend);
  }

  @Override
  Sendable answer(Exchange exchange) {
    ExecutionFields fields =
        new ExecutionFields(backend.limits, "ir", "function", "arguments", "buffers", "trace");
    RequestForms.read(exchange, fields);
    CompileJob job = fields.module("ir");
    FunctionRun.Order order =
        new FunctionRun.Order(
            fields.text("function"),
            fields.list("arguments"),
            fields.list("buffers"),
            fields.flag("trace"));
    CompileResult result =
        backend.workers.run(
            budget -> new Execution(job, order, budget), exchange.bulkTicket(fields.timeout()));
    return result instanceof CompileResult.Executed executed
        ? Room.forReply(
            exchange.workLease(),
            result,
            true,
            () ->
                Reply.json(
                    ExecutionRecords.response(
                        executed, job.source(), order.traces(), backend.version)))
        : Reply.of(WireRecords.problem((CompileResult.Failure) result, false), ReplyFormat.JSON);
  }
}
