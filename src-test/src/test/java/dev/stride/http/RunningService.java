package dev.stride.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassDefinition;
import dev.stride.service.StrideApplication;
import dev.stride.testing.Gauges;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import tools.jackson.databind.json.JsonMapper;

/** The service on a free port of the loopback interface, with passes that misbehave on purpose. */
public final class RunningService implements AutoCloseable {
  public static final String SMALL =
      "define i32 @f(i32 %x) {\n  %p = alloca i32\n  store i32 %x, ptr %p\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Lets the pass {@code stuck}, which ignores its budget, go on. */
  public final java.util.concurrent.Semaphore unstick = new java.util.concurrent.Semaphore(0);

  private final ConfigurableApplicationContext context;

  public RunningService(String... settings) {
    SpringApplication application = new SpringApplication(StrideApplication.class);
    application.addInitializers(
        (GenericApplicationContext starting) ->
            starting.registerBean(
                "testPasses",
                PassRegistry.class,
                this::passes,
                definition -> definition.setPrimary(true)));
    List<String> arguments =
        new ArrayList<>(
            List.of("--server.port=0", "--logging.level.root=off", "--stride.lifecycle.warm-up=0"));
    Arrays.stream(settings).map(setting -> "--" + setting).forEach(arguments::add);
    context = application.run(arguments.toArray(String[]::new));
  }

  private PassRegistry passes() {
    return PassRegistry.STANDARD.with(
        pass("stuck", (function, pass) -> unstick.acquireUninterruptibly()),
        pass(
            "throws",
            (function, pass) -> {
              throw new IllegalStateException();
            }),
        pass(
            "forgetful",
            (function, pass) ->
                function
                    .body()
                    .forEachOperation(
                        op -> {
                          if (op.kind() == StoreOp.KIND) {
                            pass.rewriter().erase(op);
                          }
                        })),
        pass(
            "endless",
            (function, pass) -> {
              while (true) {
                pass.ir().budget().tick();
              }
            }));
  }

  private static PassDefinition pass(String name, Pass.OnFunctions body) {
    return PassDefinition.of(name, PassDefinition.Role.TRANSFORM, "For tests.", () -> body);
  }

  String setting(String name) {
    return context.getEnvironment().getProperty(name);
  }

  Object protocolHandler() {
    var server = (TomcatWebServer) ((WebServerApplicationContext) context).getWebServer();
    return server.getTomcat().getConnector().getProtocolHandler();
  }

  public int port() {
    return Integer.parseInt(setting("local.server.port"));
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + port());
  }

  /** Every reply that a test sees is first held against the contract. */
  CompletableFuture<Answer> send(String target, byte[] body, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address() + target));
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofByteArray(body));
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
        .thenApply(Answer::new)
        .thenApply(Contract::check);
  }

  /** Posts a small module, and does not wait for the reply. */
  public void occupy(String query) {
    var unused = send("/v1/compile?" + query, SMALL.getBytes(UTF_8), "Cache-Control", "no-cache");
  }

  Answer get(String target) {
    return send(target, null, "Accept", "application/json, */*").join();
  }

  Answer post(String query, byte[] body, String... headers) {
    return send("/v1/compile?" + query, body, headers).join();
  }

  Answer post(String query, String body, String... headers) {
    return post(query, body.getBytes(UTF_8), headers);
  }

  Answer postJson(String json) {
    return post("", json, "Content-Type", "application/json");
  }

  /** Posts fields as JSON; names and values take turns. */
  Answer postFields(String route, Object... fields) {
    Map<Object, Object> body = new LinkedHashMap<>();
    for (int index = 0; index < fields.length; index += 2) {
      body.put(fields[index], fields[index + 1]);
    }
    return send(
            route, JsonMapper.shared().writeValueAsBytes(body), "Content-Type", "application/json")
        .join();
  }

  String metrics() {
    return send("/actuator/prometheus", null).join().text();
  }

  double metric(String name) {
    return metrics()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }

  /** Waits for a line of the metrics. The limit only keeps a failure from hanging. */
  public void awaitMetric(String line) throws InterruptedException {
    for (int attempt = 0; attempt < 1000 && !metrics().contains(line); attempt++) {
      Thread.sleep(20);
    }
    assertThat(metrics()).contains(line);
  }

  /** Waits until no request holds anything. */
  void awaitIdle() throws InterruptedException {
    for (String gauge : Gauges.OF_WORK) {
      awaitMetric(gauge + " 0.0");
    }
  }

  @Override
  public void close() {
    unstick.release(1000);
    context.close();
  }
}
