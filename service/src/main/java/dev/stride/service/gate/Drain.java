package dev.stride.service.gate;

import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Stops the service without losing a request. Spring drops readiness first. The service goes on for
 * the delay that a balancer needs to notice, then refuses new work and waits for what it has taken.
 * The port stays open all that time, for the probes.
 */
@Component
final class Drain implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);

  private final StrideProperties.Lifecycle settings;
  private final CompileMeters meters;
  private volatile boolean isRunning;
  private boolean isRefusing;
  private int inFlight;

  Drain(StrideProperties properties, CompileMeters meters) {
    this.settings = properties.lifecycle();
    this.meters = meters;
  }

  void admit(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (enter()) {
      new Completion(this::leave).after(chain, request, response);
    } else if (response instanceof HttpServletResponse refusal) {
      meters.count(null, CompileMeters.Outcome.REJECTED);
      refusal.setHeader(HttpHeaders.RETRY_AFTER, "1");
      refusal.sendError(HttpStatus.SERVICE_UNAVAILABLE.value());
    }
  }

  private synchronized boolean enter() {
    inFlight += isRefusing ? 0 : 1;
    return !isRefusing;
  }

  private synchronized void leave() {
    inFlight--;
    notifyAll();
  }

  @Override
  public void start() {
    isRunning = true;
  }

  @Override
  public boolean isRunning() {
    return isRunning;
  }

  /** Its default phase is the first to stop, so this runs before the web server's own shutdown. */
  @Override
  public void stop() {
    try {
      Thread.sleep(settings.drainDelay().toMillis());
      awaitIdle();
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
    isRunning = false;
  }

  private synchronized void awaitIdle() throws InterruptedException {
    isRefusing = true;
    long end = System.nanoTime() + settings.drainTimeout().toNanos();
    while (inFlight > 0 && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    LOG.atInfo().addKeyValue("unfinished", inFlight).log("Drained");
  }
}
