package dev.stride.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One client of the {@link Soak}. Its number gives it one habit, and it counts what it gets. */
final class FarmClient implements Callable<Void> {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String COMPILE = "/v1/compile?timeoutMs=60000&passes=";
  private static final String JSON = "application/json";
  private static final String TEXT = "text/plain";
  private static final String ENDLESS =
      "define void @f() {\n  br label %again\nagain:\n  br label %again\n}\n";
  private static final String RECURSIVE =
      "define void @f() {\n  %p = alloca [4096 x i64]\n  call void @f()\n  ret void\n}\n";
  private static final String LOOP =
      """
      define i64 @f#(ptr %p, i64 %n) {
      entry:
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
        %at = getelementptr inbounds i64, ptr %p, i64 %i
        store i64 %i, ptr %at
        %next = add nsw i64 %i, 1
        %more = icmp slt i64 %next, %n
        br i1 %more, label %loop, label %done
      done:
        ret i64 %next
      }
      """;

  private final URI service;
  private final int number;
  private final long end;
  private final Map<String, Integer> counts;
  private final Random random;

  FarmClient(URI service, int number, long end, Map<String, Integer> counts) {
    this.service = service;
    this.number = number;
    this.end = end;
    this.counts = counts;
    this.random = new Random(number);
  }

  @Override
  public Void call() throws IOException, InterruptedException {
    while (System.nanoTime() - end < 0) {
      act();
      Thread.sleep(random.nextInt(400));
    }
    return null;
  }

  private void act() throws IOException, InterruptedException {
    switch (number % 16) {
      case 0, 1, 2 -> post("small", COMPILE + "indvars,dce", loops(1 + random.nextInt(20)));
      case 3 -> post("invalid", COMPILE + "dce", loops(3).replace("store", "stor"));
      case 4, 5 ->
          post("large", COMPILE + "indvars,print<cfg>&structured", loops(random.nextInt(60_000)));
      case 6 -> post("wide", COMPILE + "print<da>", stores(600 + 100 * random.nextInt(6)));
      case 7, 8, 9 -> batch();
      case 10 -> post("recursion", "/v1/run?function=f", RECURSIVE);
      case 11 ->
          leave("hung up on a run", "/v1/run?function=f&timeoutMs=60000", TEXT, ENDLESS, 0, 1000);
      case 12 ->
          leave(
              "hung up on a batch",
              "/v1/batch",
              JSON,
              batchOf(Stream.generate(() -> loops(500)).limit(20)),
              0,
              2000);
      case 13 -> leave("broke off an upload", COMPILE + "dce", TEXT, loops(30_000), 1000, 3000);
      case 14 -> leave("stalled on a reply", COMPILE + "print<da>", TEXT, stores(900), 0, 90_000);
      default ->
          leave(
              "stalled on a batch",
              "/v1/batch",
              JSON,
              batchOf(Stream.generate(() -> stores(300)).limit(40)),
              0,
              90_000);
    }
  }

  private String loops(int count) {
    int first = random.nextInt(1000);
    return IntStream.range(first, first + count)
        .mapToObj(each -> LOOP.replace("#", "" + each))
        .collect(Collectors.joining());
  }

  /** It is short to post, and its dependences are long to print. */
  private static String stores(int count) {
    return "define void @f(ptr %p) {\n"
        + "  store i8 0, ptr %p\n".repeat(count)
        + "  ret void\n}\n";
  }

  private static String batchOf(Stream<String> modules) {
    List<?> members =
        modules
            .map(ir -> Map.of("ir", ir, "passes", "indvars,print<da>", "timeoutMs", 60_000))
            .toList();
    return JsonMapper.shared().writeValueAsString(Map.of("requests", members));
  }

  private void count(String event) {
    counts.merge(event, 1, Integer::sum);
  }

  private <T> HttpResponse<T> send(
      String name, String target, String type, String body, HttpResponse.BodyHandler<T> handler)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(service + target.replace("<", "%3C").replace(">", "%3E")))
            .headers("Content-Type", type, "Accept", random.nextBoolean() ? JSON : TEXT)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<T> reply = HTTP.send(request, handler);
    count(name + " " + reply.statusCode());
    if (reply.statusCode() == 503) {
      Thread.sleep(1000 * reply.headers().firstValueAsLong("Retry-After").orElseThrow());
    }
    return reply;
  }

  private void post(String name, String target, String ir)
      throws IOException, InterruptedException {
    send(name, target, TEXT, ir, HttpResponse.BodyHandlers.discarding());
  }

  /** A few members are large enough to meet a lack of memory. */
  private void batch() throws IOException, InterruptedException {
    int size = 1 + random.nextInt(100);
    String body =
        batchOf(Stream.generate(() -> loops(random.nextInt(100) == 0 ? 15_000 : 20)).limit(size));
    HttpResponse<Stream<String>> reply =
        send("batch", "/v1/batch", JSON, body, HttpResponse.BodyHandlers.ofLines());
    try (Stream<String> lines = reply.body()) {
      if (reply.statusCode() == 200) {
        assertThat(lines.map(JsonMapper.shared()::readTree).map(this::countMember))
            .containsExactlyInAnyOrderElementsOf(IntStream.range(0, size).boxed().toList());
      }
    }
  }

  private int countMember(JsonNode line) {
    count("member " + line.get("status").asInt());
    return line.get("index").asInt();
  }

  /** Sends all but some bytes of a request, reads nothing, and hangs up after a while. */
  private void leave(
      String name, String target, String type, String body, int missingBytes, int mostMillis)
      throws IOException, InterruptedException {
    String head =
        "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(target, type, body.length() + missingBytes);
    try (Socket socket = new Socket(service.getHost(), service.getPort())) {
      socket.getOutputStream().write((head + body).getBytes(UTF_8));
      Thread.sleep(
          Math.max(0, Math.min(random.nextInt(mostMillis), (end - System.nanoTime()) / 1_000_000)));
      // Half of them leave with a reset, as a killed job does.
      socket.setSoLinger(random.nextBoolean(), 0);
    }
    count(name);
  }
}
