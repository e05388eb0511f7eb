package dev.stride.service.http;

import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Option;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.service.gate.ApiKeys;
import dev.stride.service.work.Client;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultCache;
import dev.stride.service.work.Ticket;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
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
   * @param start when its time began to run, on the scale of {@link System#nanoTime}
   * @param partition null if the request must not use the cache
   */
  record Arrival(
      long start,
      ReplyFormat format,
      ResultCache.@Nullable Partition partition,
      boolean isInBatch) {}

  private static final Pattern NO_CACHE =
      Pattern.compile("\\bno-(cache|store)\\b", Pattern.CASE_INSENSITIVE);

  /** What proxies and browsers say of where a request comes from. */
  private static final List<String> SENDER_HEADERS =
      List.of("Forwarded", "X-Forwarded-For", "X-Real-IP", HttpHeaders.ORIGIN);

  private final Backend backend;
  private final PassRegistry passes;
  private final ResultCache cache;

  Compilations(Backend backend, PassRegistry passes, ResultCache cache) {
    this.backend = backend;
    this.passes = passes;
    this.cache = cache;
  }

  /** The part of the cache that a request may use, or null if it asks to use none. */
  static ResultCache.@Nullable Partition partitionOf(HttpServletRequest request) {
    if (values(request, HttpHeaders.CACHE_CONTROL).stream().anyMatch(NO_CACHE.asPredicate())) {
      return null;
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

  Reply compile(RequestFields fields, Arrival arrival, MemoryPool.Lease lease) {
    CompileJob job = fields.toJob(passes, arrival.format);
    byte[] text = job.source().bytes();
    long deadline = arrival.start + fields.timeout().toNanos();
    Ticket ticket =
        new Ticket(
            text.length,
            arrival.isInBatch || job.options().contains(Option.VALIDATE),
            deadline,
            lease);
    Supplier<CompileResult> work =
        () -> backend.workers.run(budget -> new Compilation(job, budget), ticket);
    ResultCache.Found found =
        arrival.partition != null
            ? cache.get(
                ResultCache.keyOf(arrival.partition, fields.settings(), text), deadline, work)
            : new ResultCache.Found(work.get(), false);
    if (found == null) {
      String message = "the deadline passed while waiting for an equal request that came first";
      return new RefusalException(ProblemType.TIMEOUT, message).toReply(arrival.format);
    }
    return Room.forReply(
        lease,
        found.result(),
        arrival.format != ReplyFormat.TEXT,
        () -> Reply.of(found, job, arrival.format, backend.version));
  }
}
