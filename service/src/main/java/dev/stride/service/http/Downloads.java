package dev.stride.service.http;

import dev.stride.service.StrideProperties;
import dev.stride.service.work.Faults;
import dev.stride.service.work.MemoryPool;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The replies that have not ended. It looks for clients that have hung up or stopped reading. */
@Component
final class Downloads {
  private static final Logger LOG = LoggerFactory.getLogger(Downloads.class);
  private static final long MILLIS_BETWEEN_CHECKS = 200;

  private final Set<Download> open = ConcurrentHashMap.newKeySet();
  private final MemoryPool memory;
  private final Duration timeout;
  private final Counter tooSlow;

  Downloads(
      StrideProperties properties,
      MemoryPool memory,
      ScheduledExecutorService timer,
      MeterRegistry registry) {
    this.memory = memory;
    this.timeout = properties.limits().downloadTimeout();
    this.tooSlow =
        Counter.builder("stride.slow.readers")
            .description("Replies that were given up because the client did not read them in time")
            .register(registry);
    Gauge.builder("stride.requests.open", open::size)
        .description("Requests that are being read, worked on or answered")
        .register(registry);
    var unused =
        timer.scheduleWithFixedDelay(
            () -> open.forEach(this::check),
            MILLIS_BETWEEN_CHECKS,
            MILLIS_BETWEEN_CHECKS,
            TimeUnit.MILLISECONDS);
  }

  /** Makes the request asynchronous. */
  Download start(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Download download = new Download(request, response, memory, timeout);
    open.add(download);
    download.ended().thenRun(() -> open.remove(download));
    return download;
  }

  /** An exception would end the checks for good. */
  private void check(Download download) {
    try {
      download.check(tooSlow::increment);
    } catch (RuntimeException | OutOfMemoryError fault) {
      LOG.error("Internal fault while checking a connection", Faults.withoutMessage(fault));
    }
  }
}
