package dev.stride.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The packaged service in a process of its own, started as a user starts it. */
final class ServiceProcess implements AutoCloseable {
  private final Process process;
  private final String address;

  ServiceProcess(Path jar) throws IOException, InterruptedException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    address = "http://127.0.0.1:" + port;
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    process =
        new ProcessBuilder(
                java, "-jar", jar.toString(), "--server.port=" + port, "--logging.level.root=warn")
            .inheritIO()
            .start();
    while (!isReady()) {
      if (!process.isAlive()) {
        throw new IOException("the service did not start");
      }
      Thread.sleep(200);
    }
  }

  private HttpURLConnection open(String target) throws IOException {
    return (HttpURLConnection) URI.create(address + target).toURL().openConnection();
  }

  private boolean isReady() {
    try {
      return open("/actuator/health/readiness").getResponseCode() == 200;
    } catch (IOException notListeningYet) {
      return false;
    }
  }

  /** The seconds from sending a module to having all of the transformed text. */
  double time(byte[] ir, String passes) throws IOException {
    long start = System.nanoTime();
    HttpURLConnection connection = open("/v1/compile?timeoutMs=60000&passes=" + passes);
    connection.setRequestProperty("Accept", "text/plain");
    connection.setRequestProperty("Cache-Control", "no-cache");
    connection.setDoOutput(true);
    connection.setFixedLengthStreamingMode(ir.length);
    try (OutputStream body = connection.getOutputStream()) {
      body.write(ir);
    }
    try (InputStream reply = connection.getInputStream()) {
      reply.transferTo(OutputStream.nullOutputStream());
    }
    return (System.nanoTime() - start) / 1e9;
  }

  void warmUp(List<byte[]> modules, String passes, Duration duration) throws IOException {
    for (long end = System.nanoTime() + duration.toNanos(); System.nanoTime() < end; ) {
      for (byte[] module : modules) {
        time(module, passes);
      }
    }
  }

  @Override
  public void close() {
    process.destroy();
  }
}
