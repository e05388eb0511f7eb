package dev.stride.service.http;

import dev.stride.service.work.ResultCache;
import jakarta.servlet.http.HttpServletRequest;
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
  Sendable answer(Exchange exchange) {
    RequestFields fields = new RequestFields(backend.limits);
    RequestForms.read(exchange, fields);
    ResultCache.Partition partition = Compilations.partitionOf(exchange.request());
    return compilations.compile(
        fields,
        new Compilations.Arrival(exchange.received(), exchange.format(), partition, false),
        exchange.workLease());
  }
}
