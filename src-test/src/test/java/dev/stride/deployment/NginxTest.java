package dev.stride.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.stride.http.RawRequest;
import dev.stride.http.RunningService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What our file makes nginx pass on. In most cases the test plays both replicas. */
class NginxTest {
  /** This limit only keeps a failure from hanging. */
  private static final int PATIENCE_MILLIS = 30_000;

  private static final String BATCH_HEAD = "HTTP/1.1 200 OK\r\nX-Accel-Buffering: no\r\n\r\n";

  @TempDir Path folder;
  private ServerSocket replicas;

  @BeforeEach
  void listen() throws IOException {
    replicas = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    replicas.setSoTimeout(PATIENCE_MILLIS);
  }

  @AfterEach
  void stopListening() throws IOException {
    replicas.close();
  }

  @Test
  void aClientThatHangsUpClosesTheReplicasConnection() throws Exception {
    try (Server nginx = nginx(UnaryOperator.identity())) {
      RawRequest client = post(nginx, "/v1/compile");
      try (Socket replica = accept()) {
        client.close();
        assertThat(replica.getInputStream().read()).isEqualTo(-1);
      }
      assertNoFurtherRequest();
    }
  }

  @Test
  void aBatchIsPassedOnLineByLineUntilItsClientHangsUp() throws Exception {
    try (Server nginx = nginx(UnaryOperator.identity())) {
      RawRequest client = post(nginx, "/v1/batch");
      try (Socket replica = accept()) {
        write(replica, BATCH_HEAD + "first\n\n");
        assertThat(client.head()).startsWith("HTTP/1.1 200");
        assertThat(client.head()).contains("first");
        client.close();
        assertThat(replica.getInputStream().read()).isEqualTo(-1);
      }
    }
  }

  @Test
  void aRefusedRequestGoesToTheOtherReplicaAndItsRefusalToTheClient() throws Exception {
    try (Server nginx = nginx(UnaryOperator.identity());
        RawRequest client = post(nginx, "/v1/compile")) {
      for (int seconds : List.of(1, 2)) {
        try (Socket replica = accept()) {
          write(replica, "HTTP/1.1 503 Busy\r\nRetry-After: " + seconds + "\r\n\r\n");
        }
      }
      assertThat(client.head()).startsWith("HTTP/1.1 503").contains("Retry-After: 2");
    }
  }

  @Test
  void aSilentBatchOutlastsASilentRequestWhichIsNotRunTwice() throws Exception {
    try (Server nginx =
            nginx(site -> site.replace(" 70s;", " 700ms;").replace(" 60s;", " 600ms;"));
        RawRequest batch = post(nginx, "/v1/batch");
        Socket replica = accept()) {
      write(replica, BATCH_HEAD);
      assertThat(batch.head()).startsWith("HTTP/1.1 200");
      try (RawRequest single = post(nginx, "/v1/compile");
          Socket silent = accept()) {
        assertThat(single.head()).startsWith("HTTP/1.1 504");
        assertThat(silent.getInputStream().read()).isEqualTo(-1);
      }
      assertNoFurtherRequest();
      write(replica, "late\n\n");
      assertThat(batch.head()).contains("late");
    }
  }

  @Test
  void theServiceStopsWorkWhoseClientHasLeftNginx() throws Exception {
    try (RunningService service = new RunningService();
        Server nginx =
            Server.nginx(folder, service.port(), service.port(), UnaryOperator.identity())) {
      nginx.awaitStatus("/actuator/health/readiness", 200);
      try (RawRequest client =
          new RawRequest(
              nginx.port,
              "POST /v1/compile?passes=endless&timeoutMs=60000",
              "Content-Length: " + RunningService.SMALL.length())) {
        client.send(RunningService.SMALL);
        service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1");
      }
      service.awaitMetric("outcome=\"cancelled\"} 1");
      service.awaitMetric("stride_workers_active{pool=\"interactive\"} 0");
    }
  }

  @Test
  void noSpellingOfTheirPathLeadsToTheMetrics() throws Exception {
    try (RunningService service = new RunningService();
        Server nginx =
            Server.nginx(folder, service.port(), service.port(), UnaryOperator.identity())) {
      nginx.awaitStatus("/actuator/health/readiness?a;b", 200);
      for (String path :
          List.of(
              "/actuator/prometheus",
              "/actuator/%70rometheus",
              "/actuator;a/prometheus",
              "/actuator/prometheus;%2f..%2fhealth")) {
        assertThat(Server.status(service.port(), path)).as(path).isEqualTo(200);
        assertThat(Server.status(nginx.port, path)).as(path).isEqualTo(404);
      }
    }
  }

  private Server nginx(UnaryOperator<String> edit) throws Exception {
    return Server.nginx(folder, replicas.getLocalPort(), replicas.getLocalPort(), edit);
  }

  private static RawRequest post(Server nginx, String path) throws Exception {
    nginx.awaitStatus("/actuator/prometheus", 404);
    RawRequest request = new RawRequest(nginx.port, "POST " + path, "Content-Length: 5");
    request.send("body\n");
    return request;
  }

  /** Takes the next connection from nginx, and reads its request to the end. */
  private Socket accept() throws IOException {
    Socket socket = replicas.accept();
    socket.setSoTimeout(PATIENCE_MILLIS);
    BufferedReader request =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    assertThat(request.lines().anyMatch("body"::equals)).isTrue();
    return socket;
  }

  private static void write(Socket replica, String text) throws IOException {
    replica.getOutputStream().write(text.getBytes(UTF_8));
  }

  private void assertNoFurtherRequest() throws IOException {
    replicas.setSoTimeout(100);
    assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(replicas::accept);
  }
}
