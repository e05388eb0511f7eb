package dev.stride.service.http;

import dev.stride.service.work.ResultCache;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** {@code POST /v1/compile}. */
@Component
final class CompileServlet extends PostServlet {
  private final Compilations compilations;

  CompileServlet(Backend backend, Compilations compilations) {
    super(backend);
    this.compilations = compilations;
  }

  @Override
  ReplyFormat formatOf(HttpServletRequest request) {
    return ReplyFormat.of(request);
  }

  @Override
  CompletableFuture<Reply> answer(Exchange exchange) {
    RequestFields fields = new RequestFields(backend.limits);
    RequestForms.read(exchange, fields);
    ResultCache.Partition partition = Compilations.partitionOf(exchange.request());
    return compilations.compile(
        fields,
        new Compilations.Arrival(exchange.caller(), exchange.format(), partition),
        exchange.workLease());
  }
}
