package dev.stride.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The packaged service in a process of its own, started as a user starts it. The client is one bare
 * socket, because the JDK's HTTP clients take about as long as a small request does.
 */
final class ServiceProcess implements AutoCloseable {
  private static final String LENGTH = "Content-Length: ";

  private final Process process;
  private final int port;
  private Socket socket;
  private InputStream replies;

  ServiceProcess(Path jar, String... jvmOptions) throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-jar", jar.toString(), "--server.port=" + port));
    command.addAll(1, List.of(jvmOptions));
    process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    while (!isReady()) {
      if (process.waitFor(200, TimeUnit.MILLISECONDS)) {
        throw new IOException("the service did not start");
      }
    }
  }

  /** The JVM options of the README's command. */
  static String optionsOf(Path jar) {
    return "@" + jar.toAbsolutePath().getParent().resolveSibling("jvm.options");
  }

  private boolean isReady() {
    try {
      URI.create(url() + "/actuator/health/readiness").toURL().openStream().close();
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  private void connect() throws IOException {
    if (socket != null) {
      socket.close();
    }
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    replies = new BufferedInputStream(socket.getInputStream(), 1 << 16);
  }

  /** The seconds from sending a module to having all of the transformed text. */
  double time(byte[] ir, String passes) throws IOException {
    String head =
        "POST /v1/compile?timeoutMs=60000&passes=%s HTTP/1.1\r\nHost: localhost\r\nAccept: text/plain\r\nCache-Control: no-cache\r\n%s%d\r\n\r\n"
            .formatted(passes, LENGTH, ir.length);
    long start = System.nanoTime();
    socket.getOutputStream().write(head.getBytes(US_ASCII));
    socket.getOutputStream().write(ir);
    String status = readLine();
    int length = 0;
    for (String header = readLine(); !header.isEmpty(); header = readLine()) {
      length =
          header.startsWith(LENGTH) ? Integer.parseInt(header.substring(LENGTH.length())) : length;
    }
    replies.readNBytes(new byte[length], 0, length);
    double seconds = (System.nanoTime() - start) / 1e9;
    assertThat(status).startsWith("HTTP/1.1 200");
    assertThat(length).isPositive();
    return seconds;
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = replies.read(); next != '\n'; next = replies.read()) {
      if (next < 0) {
        throw new EOFException("the service closed the connection");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  /** It starts on a new connection, since the server drops one that has been idle. */
  void warmUp(List<String> texts, String passes, Duration duration) throws IOException {
    List<byte[]> modules = texts.stream().map(ir -> ir.getBytes(UTF_8)).toList();
    connect();
    for (long end = System.nanoTime() + duration.toNanos(); System.nanoTime() < end; ) {
      for (byte[] module : modules) {
        time(module, passes);
      }
    }
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    if (socket != null) {
      socket.close();
    }
  }
}
