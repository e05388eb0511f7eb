package dev.stride.service.http;

import dev.stride.service.StrideProperties;
import dev.stride.service.gate.RateLimits;
import dev.stride.service.solver.SolverPool;
import dev.stride.service.work.Client;
import dev.stride.service.work.CompileMeters;
import dev.stride.service.work.Faults;
import dev.stride.service.work.MemoryPool;
import dev.stride.service.work.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/** What the routes that post work have in common. */
@Component
final class Backend {
  private static final Logger LOG = LoggerFactory.getLogger(Backend.class);

  final StrideProperties.Limits limits;
  final Workers workers;
  final SolverPool solvers;
  final MemoryPool memory;
  final Downloads downloads;
  final ScheduledExecutorService timer;
  final String version;
  private final CompileMeters allMeters;
  private final RateLimits rates;

  Backend(
      StrideProperties properties,
      Workers workers,
      SolverPool solvers,
      MemoryPool memory,
      Downloads downloads,
      ScheduledExecutorService timer,
      CompileMeters meters,
      RateLimits rates,
      BuildProperties build) {
    this.limits = properties.limits();
    this.workers = workers;
    this.solvers = solvers;
    this.memory = memory;
    this.downloads = downloads;
    this.timer = timer;
    this.allMeters = meters;
    this.rates = rates;
    this.version = String.valueOf(build.getVersion());
  }

  void requireWithinRate(Client client) {
    long seconds = client.isWarmUp() ? 0 : rates.take(client);
    if (seconds > 0) {
      throw RefusalException.rateLimited(seconds);
    }
  }

  /** Whether other requests had the queue or the memory. */
  static boolean isLackOfRoom(Throwable failure) {
    return causeOf(failure) instanceof RefusalException refusal
        && refusal.type() == ProblemType.OVERLOADED;
  }

  private static Throwable causeOf(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return causeOf(failure.getCause());
    } else if (failure instanceof RejectedExecutionException) {
      return RefusalException.overloaded();
    } else if (failure instanceof TimeoutException) {
      return new RefusalException(
          ProblemType.TIMEOUT,
          "the deadline passed while waiting for an equal request that came first");
    }
    return failure;
  }

  /** Counts what has stopped a request, and gives the reply to that. */
  Reply replyTo(Throwable failure, ReplyFormat format, Client client) {
    Throwable cause = causeOf(failure);
    CompileMeters meters = allMeters.of(client);
    if (cause instanceof CancellationException) {
      meters.count(null, CompileMeters.Outcome.CANCELLED);
      return RefusalException.badRequest("the client has hung up").toReply(format);
    }
    if (cause instanceof RefusalException refusal) {
      meters.count(null, refusal.outcome());
      return refusal.toReply(format);
    }
    meters.count(null, CompileMeters.Outcome.FAULT);
    LOG.error("Internal fault outside the compiler", Faults.withoutMessage(cause));
    return new RefusalException(
            ProblemType.INTERNAL_ERROR, "the service could not handle the request")
        .toReply(format);
  }
}
