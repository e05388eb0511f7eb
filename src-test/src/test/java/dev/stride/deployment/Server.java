package dev.stride.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.service.StrideApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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
    this.port = port;
    this.log = folder.resolve(port + ".log");
    this.process =
        new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  static Server replica(Path folder, String... settings) throws IOException {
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
        Stream.concat(command, Stream.of(settings).map(setting -> "--" + setting)).toArray());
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

  @Override
  public void close() {
    terminate();
    process.onExit().join();
  }
}
