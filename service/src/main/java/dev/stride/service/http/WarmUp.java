package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Example;
import dev.stride.api.command.ShellCommand;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.service.StrideProperties;
import dev.stride.service.gate.WorkRoutes;
import dev.stride.service.playground.Examples;
import dev.stride.service.work.Client;
import dev.stride.service.work.ResultCache;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compiles the examples for a few seconds before the service says that it is ready, so that no user
 * waits for classes to load. It leaves no trace in the metrics, the cache or the log of requests.
 */
@Component
final class WarmUp implements ApplicationRunner {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

  /** It is refused for its method, and so passes through the web server without being work. */
  private static final String KNOCK =
      "PUT " + WorkRoutes.COMPILE + " HTTP/1.0\r\nContent-Length: 0\r\n\r\n";

  private static final ResultCache.Partition NOBODY =
      new ResultCache.Partition(new Client("", false), List.of());

  /** A few runs load the classes of the interpreter. */
  private static final ValidationOptions BRIEF = ValidationOptions.DEFAULT.withSteps(10_000);

  private final Backend backend;
  private final PassRegistry passes;
  private final Duration duration;
  private final Map<List<String>, ShellCommand.Flags> parsed = new HashMap<>();
  private final Environment environment;

  WarmUp(
      Backend backend, PassRegistry passes, StrideProperties properties, Environment environment) {
    this.backend = backend;
    this.passes = passes;
    this.duration = properties.lifecycle().warmUp();
    this.environment = environment;
  }

  @Override
  public void run(ApplicationArguments arguments) {
    List<Example> examples = Examples.all();
    long end = System.nanoTime() + duration.toNanos();
    int rounds = 0;
    for (; end - System.nanoTime() > 0; rounds++) {
      knock();
      for (Example example : examples) {
        // Running IR is slow, and one example loads most of the interpreter.
        compile(example, rounds, rounds == 0 && example.equals(examples.get(0)));
        runShellCommand(example);
      }
    }
    LOG.atInfo().addKeyValue("compilations", 2 * rounds * examples.size()).log("Warmed up");
  }

  private void compile(Example example, int round, boolean validates) {
    ReplyFormat format = ReplyFormat.values()[round % ReplyFormat.values().length];
    Map<String, Boolean> options = Map.of("remarks", round % 2 == 0, "validate", validates);
    CompileRequest request =
        new CompileRequest(
            example.ir(), List.of(example.passes()), null, null, null, null, options);
    RequestFields fields = new RequestFields(backend.limits);
    fields.setFromJson(JsonMapper.shared().writeValueAsBytes(request));
    compile(fields, format).content().pieces().forEachRemaining(piece -> {});
  }

  private Reply compile(RequestFields fields, ReplyFormat format) {
    CompileJob job = fields.toJob(passes, format);
    ResultCache.keyOf(NOBODY, fields.settings(), job.source().bytes());
    CompileResult result = new Compilation(job, BRIEF, Budget.unlimited()).run();
    return Reply.of(new ResultCache.Found(result, false), job, format, backend.version);
  }

  /** Takes an example through the form, the flags and the reply of the shell command. */
  private void runShellCommand(Example example) {
    String part = "--b\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n";
    String form =
        part.formatted("arguments", "\"-S\"\"-passes=dce\"")
            + part.formatted("step", "whole")
            + part.formatted("relative", "stdin")
            + part.formatted("input", example.ir())
            + "--b--\r\n";
    ShellFields fields = new ShellFields();
    new MultipartForm("multipart/form-data; boundary=b", form.getBytes(UTF_8)).read(fields);
    ShellCommand.run(fields.toRequest(), new DirectRoutes(), parsed).join();
  }

  /** Compiles on the calling thread. */
  private final class DirectRoutes implements ShellCommand.Routes {
    @Override
    public CompletableFuture<CompileResponse> compile(
        byte[] ir, CompileRequest request, boolean usesCache) {
      Reply reply =
          WarmUp.this.compile(CommandServlet.fieldsOf(ir, request, backend), ReplyFormat.JSON);
      return CompletableFuture.completedFuture(reply)
          .thenApply(each -> CommandServlet.read(each, CompileResponse.class));
    }

    @Override
    public CompletableFuture<ComparisonResult> compare(
        byte[] before,
        byte[] after,
        @Nullable String language,
        @Nullable Long timeoutMs,
        boolean distinctMemrefs) {
      throw new UnsupportedOperationException("no example is a comparison");
    }
  }

  private void knock() {
    try {
      InetAddress bound = InetAddress.getByName(environment.getProperty("server.address"));
      int port = environment.getRequiredProperty("local.server.port", Integer.class);
      try (Socket socket =
          new Socket(bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, port)) {
        socket.setSoTimeout(5000);
        socket.getOutputStream().write(KNOCK.getBytes(UTF_8));
        socket.getInputStream().readAllBytes();
      }
    } catch (IOException unreachable) {
      LOG.debug("The web server was not warmed up", unreachable);
    }
  }
}
