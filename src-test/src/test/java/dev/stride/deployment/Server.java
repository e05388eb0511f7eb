package dev.stride.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.service.StrideApplication;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that listens on the loopback interface for the length of a test. */
final class Server implements AutoCloseable {
  static final Path DEPLOY = Path.of("../service/deploy");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final int port;
  private final Process process;
  private final Path log;

  Server(Path folder, int port, Object... command) throws IOException {
    this(folder, port, Map.of(), Stream.of(command));
  }

  private Server(Path folder, int port, Map<String, String> environment, Stream<?> command)
      throws IOException {
    this.port = port;
    this.log = folder.resolve(port + ".log");
    ProcessBuilder builder = new ProcessBuilder(command.map(String::valueOf).toList());
    builder.environment().putAll(environment);
    this.process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  static Server replica(Path folder, String... settings) throws IOException {
    return replica(folder, Map.of(), settings);
  }

  static Server replica(Path folder, Map<String, String> environment, String... settings)
      throws IOException {
    int port = freePort();
    Stream<Object> command =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-Xmx1g",
            "-cp",
            System.getProperty("java.class.path"),
            StrideApplication.class.getName(),
            "--server.port=" + port);
    return new Server(
        folder,
        port,
        environment,
        Stream.concat(command, Stream.of(settings).map(setting -> "--" + setting)));
  }

  /** Starts nginx with the file that we ship, edited, in front of the replicas on two ports. */
  static Server nginx(Path folder, int first, int second, UnaryOperator<String> edit)
      throws IOException {
    Path program = Programs.require("nginx");
    int port = freePort();
    String site =
        edit.apply(Files.readString(DEPLOY.resolve("nginx.conf")))
            .replace(":8080;", ":" + port + ";")
            .replace(":8081 ", ":" + first + " ")
            .replace(":8082 ", ":" + second + " ");
    String folders =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + kind + ";")
            .collect(Collectors.joining());
    Path file =
        Files.writeString(
            folder.resolve("nginx.conf"),
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
                + folders
                + "\n"
                + site
                + "}");
    return new Server(folder, port, program, "-p", folder, "-e", "stderr", "-c", file);
  }

  /** Runs a tool in a folder to its end, which must be a success. */
  static String outputOf(Path folder, String tool, String... arguments)
      throws IOException, InterruptedException {
    Stream<String> command =
        Stream.concat(Stream.of(Programs.require(tool).toString()), Stream.of(arguments));
    Process process =
        new ProcessBuilder(command.toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** The limit only keeps a failure from hanging. */
  static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int attempt = 0; !condition.call(); attempt++) {
      assertThat(attempt).as("waiting for " + what).isLessThan(1200);
      Thread.sleep(50);
    }
  }

  /** A GET if there is no body. */
  static HttpResponse<String> send(int port, String target, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target));
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return CLIENT.send(
        (headers.length > 0 ? request.headers(headers) : request).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** 0 if nothing listens. */
  static int status(int port, String target) throws InterruptedException {
    try {
      return send(port, target, null).statusCode();
    } catch (IOException notListening) {
      return 0;
    }
  }

  void awaitStatus(String target, int status) throws Exception {
    await(
        target + " to give " + status,
        () -> {
          assertThat(process.isAlive()).as(log()).isTrue();
          return status(port, target) == status;
        });
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  void collectGarbage() throws IOException, InterruptedException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    assertThat(new ProcessBuilder(jcmd, "" + process.pid(), "GC.run").start().waitFor()).isZero();
  }

  /** Sends SIGTERM. */
  void terminate() {
    process.destroy();
  }

  /** Sends SIGKILL, and waits for the end. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    terminate();
    process.onExit().join();
  }
}
