package dev.stride.service.http;

import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Option;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.ResultCache;
import dev.stride.service.work.Ticket;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Answers one request to compile: from the cache if it can, and else from a worker. */
@Component
final class Compilations {
  /**
   * How a request came.
   *
   * @param start when its time began to run, on the scale of {@link System#nanoTime}
   */
  record Arrival(long start, ReplyFormat format, boolean usesCache, boolean isInBatch) {}

  private static final Pattern NO_CACHE =
      Pattern.compile("\\bno-(cache|store)\\b", Pattern.CASE_INSENSITIVE);

  private final Backend backend;
  private final PassRegistry passes;
  private final ResultCache cache;

  Compilations(Backend backend, PassRegistry passes, ResultCache cache) {
    this.backend = backend;
    this.passes = passes;
    this.cache = cache;
  }

  static boolean allowsCache(HttpServletRequest request) {
    return Collections.list(request.getHeaders(HttpHeaders.CACHE_CONTROL)).stream()
        .noneMatch(NO_CACHE.asPredicate());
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
        arrival.usesCache
            ? cache.get(ResultCache.keyOf(fields.settings(), text), deadline, work)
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
