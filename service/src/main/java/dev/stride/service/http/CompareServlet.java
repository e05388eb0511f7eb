package dev.stride.service.http;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.validate.ValidationOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** {@code POST /v1/compare}. */
@Component
final class CompareServlet extends PostServlet {
  CompareServlet(Backend backend) {
    super(backend);
  }

  @Override
  CompletableFuture<Reply> answer(Exchange exchange) {
    ExecutionFields fields = newFields();
    RequestForms.read(exchange, fields);
    return compare(fields, exchange);
  }

  ExecutionFields newFields() {
    return new ExecutionFields(backend.limits, "before", "after", RequestFields.DISTINCT_MEMREFS);
  }

  CompletableFuture<Reply> compare(ExecutionFields fields, Exchange exchange) {
    CompileJob before = fields.module("before");
    CompileJob after = fields.module("after");
    Duration timeout = fields.timeout();
    ValidationOptions options =
        ValidationOptions.of(
            timeout,
            fields.flag(RequestFields.DISTINCT_MEMREFS),
            backend.solvers.solverFor(timeout));
    return backend
        .workers
        .submit(
            budget -> new CompareTask(before, after, options, budget), exchange.bulkTicket(timeout))
        .result()
        .thenApply(CompareServlet::replyTo);
  }

  static Reply replyTo(CompileResult result) {
    return result instanceof CompileResult.Compared compared
        ? Reply.json(ExecutionRecords.response(compared))
        : Reply.of(WireRecords.problem((CompileResult.Failure) result, false), ReplyFormat.JSON);
  }
}
