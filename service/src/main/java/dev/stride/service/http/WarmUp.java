package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.service.StrideProperties;
import dev.stride.service.gate.WorkRoutes;
import dev.stride.service.playground.Examples;
import dev.stride.service.work.CompileMeters;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.catalina.LifecycleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.context.ConfigurableWebServerApplicationContext;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Posts requests to the service for some seconds before it says that it is ready, so that no user
 * waits for classes to load or for the JIT compiler. They take the whole way of a user's request,
 * but leave no trace in the metrics, the cache or the log of requests.
 */
@Component
final class WarmUp implements ApplicationRunner {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

  /**
   * Front ends' output, with the cheap passes that most pipelines start with. The JIT compiler
   * throws its code away at each branch that it has not seen taken, so the examples would not do.
   */
  private static final Map<String, String> MODULES =
      Map.of(
          "unoptimised.ll",
          "mem2reg",
          "kernel.ll",
          "mem2reg",
          "objects.ll",
          "mem2reg",
          "debug.ll",
          "mem2reg",
          "imported.mlir",
          "cse",
          "loops.mlir",
          "cse");

  /** Every request runs a reader, a printer and the web server, so the modules get most time. */
  private static final int MODULE_TIME_PER_EXAMPLE_TIME = 4;

  private static final List<String> ACCEPTED = List.of("text/plain", "*/*");
  private static final String FORM = "multipart/form-data; boundary=b";
  private static final String PART =
      "--b\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n";

  private final ConfigurableWebServerApplicationContext application;
  private final TomcatServletWebServerFactory factory;
  private final PassRegistry passes;
  private final CompileMeters meters;
  private final Duration duration;
  private final Random random = new Random(0);
  private long end;
  private int requests;
  private int refused;

  @SuppressWarnings("ArrayRecordComponent") // Modules are never compared.
  private record Module(byte[] ir, String passes) {}

  WarmUp(
      ApplicationContext application,
      TomcatServletWebServerFactory factory,
      PassRegistry passes,
      CompileMeters meters,
      StrideProperties properties) {
    this.meters = meters;
    this.application = (ConfigurableWebServerApplicationContext) application;
    this.factory = factory;
    this.passes = passes;
    this.duration = properties.lifecycle().warmUp();
  }

  @Override
  public void run(ApplicationArguments arguments) throws LifecycleException {
    if (duration.isZero()) {
      return;
    }
    end = System.nanoTime() + duration.toNanos();
    TomcatWebServer server = (TomcatWebServer) requireNonNull(application.getWebServer());
    try (WarmUpPort port =
        new WarmUpPort(
            server.getTomcat().getService(),
            factory.getConnectorCustomizers(),
            factory.getContextPath().toString())) {
      post(port);
    } catch (IOException failure) {
      LOG.warn("The warm-up ended early", failure);
    }
    LOG.atInfo()
        .addKeyValue("compilations", requests)
        .addKeyValue("refused", refused)
        .log("Warmed up");
  }

  private void post(WarmUpPort port) throws IOException {
    List<Module> examples =
        Lists.map(Examples.all(), each -> new Module(each.ir().getBytes(UTF_8), each.passes()));
    List<Module> modules = readModules();
    validate(examples.get(0));
    for (int index = 0; index < examples.size() && goesOn(); index++) {
      compile(port, examples.get(index), "&remarks");
    }
    for (int round = 0; goesOn(); round++) {
      long start = System.nanoTime();
      compile(port, examples.get(round % examples.size()), "");
      runShellCommand(port, modules.get(round % modules.size()));
      long until = start + (1 + MODULE_TIME_PER_EXAMPLE_TIME) * (System.nanoTime() - start);
      while (until - System.nanoTime() > 0 && goesOn()) {
        for (Module module : modules) {
          compile(port, module, "");
        }
      }
    }
  }

  /** A user who does not wait for readiness should not have to share the processors with this. */
  private boolean goesOn() {
    return end - System.nanoTime() > 0 && !meters.hasRecorded() && !application.isClosed();
  }

  private static List<Module> readModules() throws IOException {
    List<Module> modules = new ArrayList<>();
    for (Map.Entry<String, String> each : MODULES.entrySet()) {
      byte[] ir = new ClassPathResource("warm-up/" + each.getKey()).getContentAsByteArray();
      modules.add(new Module(ir, each.getValue()));
    }
    return modules;
  }

  /** Loads the classes of the interpreter. A request would also start a process for the solver. */
  private void validate(Module module) {
    Pipeline pipeline = Pipeline.parse(List.of(module.passes), passes);
    CompileJob job =
        new CompileJob(new SourceText(module.ir), "input", null, pipeline, Set.of(Option.VALIDATE));
    var unused =
        new Compilation(job, ValidationOptions.DEFAULT.withSteps(10_000), Budget.unlimited()).run();
  }

  private void compile(WarmUpPort port, Module module, String options) throws IOException {
    String query = "?passes=" + URLEncoder.encode(module.passes, UTF_8) + options;
    Map<String, String> headers =
        Map.of(
            HttpHeaders.CONTENT_TYPE,
            "text/plain",
            HttpHeaders.ACCEPT,
            ACCEPTED.get(random.nextInt(ACCEPTED.size())),
            HttpHeaders.CACHE_CONTROL,
            random.nextBoolean() ? "no-cache" : "max-age=0");
    count(port.post(WorkRoutes.COMPILE + query, headers, module.ir));
  }

  private void runShellCommand(WarmUpPort port, Module module) throws IOException {
    String form =
        PART.formatted("arguments", "\"-S\"\"-passes=" + module.passes + "\"")
            + PART.formatted("step", "whole")
            + PART.formatted("relative", "stdin")
            + PART.formatted("input", new String(module.ir, UTF_8))
            + "--b--\r\n";
    count(
        port.post(
            WorkRoutes.COMMAND, Map.of(HttpHeaders.CONTENT_TYPE, FORM), form.getBytes(UTF_8)));
  }

  private void count(int status) {
    requests++;
    refused += status == HttpStatus.OK.value() ? 0 : 1;
  }
}
