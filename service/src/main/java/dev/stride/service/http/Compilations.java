package dev.stride.service.http;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.service.gate.ApiKeys;
import dev.stride.service.solver.RequestSolver;
import dev.stride.service.work.Caller;
import dev.stride.service.work.Client;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultCache;
import dev.stride.service.work.Ticket;
import dev.stride.service.work.Work;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Answers one request to compile: from the cache if it can, and else from a worker. */
@Component
final class Compilations {
  /**
   * How a request came.
   *
   * @param partition null if the request must not use the cache
   */
  record Arrival(Caller caller, ReplyFormat format, ResultCache.@Nullable Partition partition) {}

  private static final Pattern NO_CACHE =
      Pattern.compile("\\bno-(cache|store)\\b", Pattern.CASE_INSENSITIVE);

  /** What proxies and browsers say of where a request comes from. */
  private static final List<String> SENDER_HEADERS =
      List.of("Forwarded", "X-Forwarded-For", "X-Real-IP", HttpHeaders.ORIGIN);

  private final Backend backend;
  private final PassRegistry passes;
  private final ResultCache results;
  private final ResultCache warmUpResults;

  Compilations(Backend backend, PassRegistry passes, ResultCache cache) {
    this.backend = backend;
    this.passes = passes;
    this.results = cache;
    this.warmUpResults = cache.forWarmUp();
  }

  /** The part of the cache that a request may use, or null if it asks to use none. */
  static ResultCache.@Nullable Partition partitionOf(HttpServletRequest request) {
    for (String directives : values(request, HttpHeaders.CACHE_CONTROL)) {
      if (NO_CACHE.matcher(directives).find()) {
        return null;
      }
    }
    Client client = ApiKeys.clientOf(request);
    return new ResultCache.Partition(
        client,
        client.hasKey()
            ? List.of()
            : SENDER_HEADERS.stream().map(header -> values(request, header)).toList());
  }

  private static List<String> values(HttpServletRequest request, String header) {
    return Collections.list(request.getHeaders(header));
  }

  CompletableFuture<Reply> compile(RequestFields fields, Arrival arrival, MemoryPool.Lease lease) {
    CompileJob job = fields.toJob(passes, arrival.format);
    byte[] text = job.source().bytes();
    boolean isBulk = arrival.caller.isInBatch() || job.options().contains(Option.VALIDATE);
    Ticket ticket = new Ticket(arrival.caller, text.length, isBulk, fields.timeout(), lease);
    boolean distinctMemrefs = fields.distinctMemrefs();
    Supplier<Work> work = () -> submit(job, distinctMemrefs, ticket);
    ResultCache cache = arrival.caller.client().isWarmUp() ? warmUpResults : results;
    CompletableFuture<ResultCache.Found> found =
        arrival.partition != null
            ? cache.get(ResultCache.keyOf(arrival.partition, fields.settings(), text), ticket, work)
            : work.get().result().thenApply(result -> new ResultCache.Found(result, false));
    return found.thenApply(each -> Reply.of(each, job, arrival.format, backend.version));
  }

  private Work submit(CompileJob job, boolean distinctMemrefs, Ticket ticket) {
    RequestSolver solver = backend.solvers.solverFor(ticket.timeout());
    ValidationOptions options = ValidationOptions.of(ticket.timeout(), distinctMemrefs, solver);
    return backend
        .workers
        .submit(budget -> new Compilation(job, options, budget), ticket)
        .repeatableIf(solver::hasAnsweredAll);
  }
}
