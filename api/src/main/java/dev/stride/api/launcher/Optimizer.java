package dev.stride.api.launcher;

import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Metrics;
import dev.stride.api.client.ProblemException;
import dev.stride.api.client.StrideClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends the IR of one source to the service, and never waits for long. */
public final class Optimizer {
  private static final String DEFAULT_PASSES = "polly-canonicalize,polly-opt";
  private static final Duration GREETING = Duration.ofSeconds(10);
  private static final Duration COMPILING = Duration.ofSeconds(90);

  private final StrideClient.Settings settings;
  private final String passes;

  public Optimizer(StrideClient.Settings settings, @Nullable String passes) {
    this.settings = settings;
    this.passes = Objects.requireNonNullElse(passes, DEFAULT_PASSES);
  }

  /** Replaces the file's IR and returns true, unless {@code polly-opt} found nothing to do. */
  boolean optimize(Path ir) throws IOException, InterruptedException, GiveUpException {
    StrideClient client = new StrideClient(settings);
    // A service that has frozen should not cost each file the time that a compilation may take.
    within(GREETING, client::passes);
    byte[] text = Files.readAllBytes(ir);
    CompileRequest request =
        new CompileRequest(null, List.of(passes), "llvm", null, null, null, null);
    CompileResponse reply =
        within(COMPILING.plus(settings.patience()), () -> client.compile(text, request));
    List<Metrics.PassMetrics> runs =
        reply.metrics().passes().stream().filter(run -> run.name().equals("polly-opt")).toList();
    if (!runs.isEmpty()
        && runs.stream().allMatch(run -> run.counters().getOrDefault("regions", 0) == 0)) {
      return false;
    }
    Files.writeString(ir, reply.ir());
    return true;
  }

  private <T> T within(Duration limit, Callable<T> call)
      throws InterruptedException, GiveUpException {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "stride-opt request");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException failure) {
      throw new GiveUpException(
          failure.getCause() instanceof ProblemException refusal
              ? refusal.problem().detail()
              : "no answer from " + settings.server().getHost() + "; see --server");
    } finally {
      task.cancel(true);
    }
  }
}
