package dev.stride.service.http;

import dev.stride.service.StrideProperties;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.http.MediaType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * {@code POST /v1/batch}. A batch keeps at most as many members in the bulk pool as that has
 * workers.
 */
@Component
final class BatchServlet extends PostServlet {
  private static final int MOST_HELPERS = 256;

  private final Compilations compilations;
  private final int lanes;

  /** They only wait for workers. A batch that finds none free makes do with its own thread. */
  private final ExecutorService helpers =
      new ThreadPoolExecutor(
          0,
          MOST_HELPERS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          new CustomizableThreadFactory("stride-batch-"));

  BatchServlet(Backend backend, Compilations compilations, StrideProperties properties) {
    super(backend);
    this.compilations = compilations;
    this.lanes = properties.pools().bulkWorkers();
  }

  @Override
  Sendable answer(Exchange exchange) {
    if (exchange.request().getQueryString() != null) {
      throw RefusalException.badRequest("a batch takes no query; give each request its own fields");
    }
    Batch batch = new Batch(backend, compilations, exchange, BatchBody.members(exchange.body()));
    return response -> {
      response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
      // Tells nginx to pass each line on as it comes.
      response.setHeader("X-Accel-Buffering", "no");
      response.flushBuffer();
      run(batch, response.getOutputStream());
    };
  }

  private void run(Batch batch, OutputStream out) {
    List<CompletableFuture<Void>> others = new ArrayList<>();
    try {
      while (others.size() + 1 < Math.min(lanes, batch.size())) {
        others.add(CompletableFuture.runAsync(() -> batch.work(out), helpers));
      }
    } catch (RejectedExecutionException noneFree) {
      // The lanes that there are do all of it.
    }
    batch.work(out);
    others.forEach(CompletableFuture::join);
  }

  @Override
  public void destroy() {
    helpers.shutdown();
  }
}
