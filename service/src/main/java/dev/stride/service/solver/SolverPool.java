package dev.stride.service.solver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.stride.core.support.Budget;
import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/**
 * The solver processes. One is started only when a script finds none idle. They start one at a
 * time, so the temporary folder never holds more than one copy of Z3.
 */
@Component
public final class SolverPool implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SolverPool.class);

  /** How often a worker that waits looks at its budget. */
  static final long POLL_NANOS = 10_000_000;

  private static final long LONGEST_START_SECONDS = 60;
  private static final long LONGEST_PAUSE_SECONDS = 600;

  private final int limit;
  private final DataSize maxMemory;
  private final Path temp;
  private final ScriptMeters meters;

  /** These block on the pipes, so that a worker never does. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new CustomizableThreadFactory("stride-solver-"));

  private final Set<SolverProcess> running = new HashSet<>();
  private final Deque<SolverProcess> idle = new ArrayDeque<>();
  private boolean isStarting;
  private boolean isClosed;
  private long pauseSeconds;
  private long nextStartNanos = System.nanoTime();

  SolverPool(
      StrideProperties properties,
      MeterRegistry registry,
      @Value("${java.io.tmpdir}") String temp) {
    this.limit = properties.solver().processesFor(properties.pools().bulkWorkers());
    this.maxMemory = properties.solver().maxMemory();
    this.temp = Path.of(temp);
    this.meters = new ScriptMeters(registry);
    Gauge.builder("stride.solver.processes", this::size)
        .description("Solver processes that are running")
        .register(registry);
  }

  /** Returns the solver for one request, which has {@code timeout} in all. */
  public RequestSolver solverFor(Duration timeout) {
    return new RequestSolver(this, meters, timeout);
  }

  boolean isEnabled() {
    return limit > 0;
  }

  private synchronized int size() {
    return running.size();
  }

  /** Returns an idle process, or null if there is none. */
  synchronized @Nullable SolverProcess poll() {
    idle.removeIf(process -> !process.isAlive());
    return idle.poll();
  }

  /**
   * Waits for a process to start or to become idle. Returns null if none can start, or once the
   * budget has only {@code reserveNanos} left. A start then goes on, for the next request.
   */
  synchronized @Nullable SolverProcess await(Budget budget, long reserveNanos)
      throws InterruptedException {
    while (!isClosed) {
      budget.checkDeadline();
      SolverProcess process = poll();
      if (process != null) {
        return process;
      }
      if (!isStarting && running.size() < limit && System.nanoTime() - nextStartNanos >= 0) {
        threads.execute(this::start);
        isStarting = true;
      }
      if ((!isStarting && running.isEmpty()) || budget.nanosLeft() <= reserveNanos) {
        break;
      }
      NANOSECONDS.timedWait(this, POLL_NANOS);
    }
    return null;
  }

  Future<String> submit(SolverProcess process, String script) {
    return threads.submit(() -> process.evaluate(script));
  }

  synchronized void release(SolverProcess process) {
    idle.push(process);
    notifyAll();
  }

  private void start() {
    try {
      started(launch());
    } catch (IOException | RuntimeException failure) {
      pause(failure);
    }
  }

  private SolverProcess launch() throws IOException {
    SolverProcess process = SolverProcess.start(temp, maxMemory);
    watch(process);
    try {
      return threads.submit(process::awaitReady).get(LONGEST_START_SECONDS, SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException failure) {
      process.kill();
      throw new IOException(failure);
    }
  }

  private synchronized void watch(SolverProcess process) {
    running.add(process);
    var unused = process.exitCode().thenRun(() -> forget(process));
    if (isClosed) {
      process.kill();
    }
  }

  private synchronized void forget(SolverProcess process) {
    running.remove(process);
    if (idle.remove(process)) {
      LOG.warn("An idle solver process ended with code {}", process.exitCode().join());
    }
    notifyAll();
  }

  private synchronized void started(SolverProcess process) {
    isStarting = false;
    pauseSeconds = 0;
    release(process);
  }

  /** The cause of a failed start is likely to last, so each failure doubles the pause. */
  private synchronized void pause(Exception failure) {
    isStarting = false;
    pauseSeconds = Math.min(Math.max(1, 2 * pauseSeconds), LONGEST_PAUSE_SECONDS);
    nextStartNanos = System.nanoTime() + SECONDS.toNanos(pauseSeconds);
    if (!isClosed) {
      LOG.warn(
          "The solver could not start, and is not tried again for {} s: {}",
          pauseSeconds,
          NestedExceptionUtils.getMostSpecificCause(failure).toString());
    }
    notifyAll();
  }

  @Override
  public void close() {
    CompletableFuture.allOf(killAll()).completeOnTimeout(null, 5, SECONDS).join();
    threads.shutdown();
  }

  private synchronized CompletableFuture<?>[] killAll() {
    isClosed = true;
    idle.clear();
    running.forEach(SolverProcess::kill);
    return running.stream().map(SolverProcess::exitCode).toArray(CompletableFuture<?>[]::new);
  }
}
