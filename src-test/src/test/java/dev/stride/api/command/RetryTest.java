package dev.stride.api.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The command against a server that answers from a script. */
class RetryTest {
  private final Deque<String> script = new ArrayDeque<>();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String[] answer = script.remove().split(" ", 2);
          exchange.getRequestBody().readAllBytes();
          exchange.getResponseHeaders().add("Retry-After", answer[1]);
          exchange.sendResponseHeaders(Integer.parseInt(answer[0]), -1);
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Invocation run(String... answers) {
    script.addAll(List.of(answers));
    return Invocation.of(
        Map.of(),
        false,
        "",
        "--server",
        "http://127.0.0.1:" + server.getAddress().getPort(),
        "--retry-for=30");
  }

  @Test
  void onlyOverloadIsTriedAgain() {
    run("429 0", "503 Thu, 1 Jan 2015 00:00:00 GMT", "504 0", "200 0").exits(6);
    assertThat(script).containsExactly("200 0");
  }

  @Test
  void aWaitLongerThanThePatienceIsNotBegun() {
    run("429 31", "200 0").exits(7);
    assertThat(script).hasSize(1);
  }

  @Test
  void aServerThatIsNotStrideOrIsGoneIsUnreachable() {
    assertThat(run("200 0").exits(7).err()).contains("not Stride's");
    server.stop(0);
    assertThat(run().exits(7).err()).contains("no answer from 127.0.0.1");
  }
}
