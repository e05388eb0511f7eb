package dev.stride.service.http;

import dev.stride.service.StrideProperties;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** {@code POST /v1/batch}. */
@Component
final class BatchServlet extends PostServlet {
  /** A second member for each worker is decoded while the first runs, so no worker idles. */
  private static final int MEMBERS_PER_WORKER = 2;

  private final Compilations compilations;
  private final Batches batches;
  private final int width;

  BatchServlet(
      Backend backend, Compilations compilations, Batches batches, StrideProperties properties) {
    super(backend);
    this.compilations = compilations;
    this.batches = batches;
    this.width = MEMBERS_PER_WORKER * properties.pools().bulkWorkers();
  }

  @Override
  CompletableFuture<Sendable> answer(Exchange exchange) {
    if (exchange.request().getQueryString() != null) {
      throw RefusalException.badRequest("a batch takes no query; give each request its own fields");
    }
    List<BatchBody.Span> members = BatchBody.members(exchange.body());
    Batch batch = new Batch(backend, compilations, exchange, members, batches);
    return CompletableFuture.completedFuture(download -> batch.start(download, width));
  }
}
