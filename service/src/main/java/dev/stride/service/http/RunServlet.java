package dev.stride.service.http;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.service.work.ResultSize;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** {@code POST /v1/run}. */
@Component
final class RunServlet extends PostServlet {
  /** Its JSON is made from records, in pieces that are then joined. */
  private static final int COPIES_OF_A_RESULT = 4;

  RunServlet(Backend backend) {
    super(backend);
  }

  @Override
  CompletableFuture<Reply> answer(Exchange exchange) {
    ExecutionFields fields =
        new ExecutionFields(backend.limits, "ir", "function", "arguments", "buffers", "trace");
    RequestForms.read(exchange, fields);
    CompileJob job = fields.module("ir");
    FunctionRun.Request order =
        new FunctionRun.Request(
            fields.text("function"),
            fields.list("arguments"),
            fields.list("buffers"),
            fields.flag("trace"));
    return backend
        .workers
        .submit(budget -> new RunTask(job, order, budget), exchange.bulkTicket(fields.timeout()))
        .result()
        .thenApply(result -> replyTo(result, job, order, exchange));
  }

  private Reply replyTo(
      CompileResult result, CompileJob job, FunctionRun.Request order, Exchange exchange) {
    if (!(result instanceof CompileResult.Executed executed)) {
      return Reply.of(WireRecords.problem((CompileResult.Failure) result, false), ReplyFormat.JSON);
    }
    Room.require(
        exchange.workLease(), COPIES_OF_A_RESULT * ResultSize.of(result), ProblemType.INVALID_IR);
    return Reply.json(
        ExecutionRecords.response(executed, job.source(), order.traces(), backend.version));
  }
}
