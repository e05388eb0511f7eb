package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Uploads and memory, with 16 MiB for requests and eight threads in the web server. */
class AdmissionTest {
  private static final String POST = "POST /v1/compile";
  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.memory.in-flight=16MB",
            "server.tomcat.threads.max=8",
            "server.tomcat.threads.min-spare=2");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @AfterEach
  void allMemoryComesBack() throws InterruptedException {
    service.awaitMetric("stride_memory_in_flight_bytes 0.0");
  }

  @Test
  void slowUploadsHoldNoThread() throws IOException {
    List<RawRequest> slow = new ArrayList<>();
    for (int index = 0; index < 40; index++) {
      slow.add(new RawRequest(service.port(), POST, "Content-Length: " + SMALL.length()));
      slow.get(index).send(SMALL.substring(0, 10));
    }
    service.post("", SMALL).success();
    for (RawRequest request : slow) {
      try (request) {
        request.send(SMALL.substring(10));
        assertThat(request.head()).startsWith("HTTP/1.1 200");
      }
    }
  }

  @Test
  void aClientThatAsksFirstIsInvitedOrRefused() throws IOException {
    try (RawRequest request =
        new RawRequest(
            service.port(), POST, "Expect: 100-continue", "Content-Length: " + SMALL.length())) {
      assertThat(request.head()).startsWith("HTTP/1.1 100");
      request.send(SMALL);
      assertThat(request.head()).startsWith("HTTP/1.1 200");
    }
    try (RawRequest request =
        new RawRequest(service.port(), POST, "Expect: 100-continue", "Content-Length: 99999999")) {
      assertThat(request.head()).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void largeBodiesShareThePoolAndLeaveRoomForSmallOnes() throws Exception {
    String large = SMALL + " ".repeat(6 << 20);
    try (RawRequest first = new RawRequest(service.port(), POST, "Content-Length: " + (9 << 20))) {
      first.send(large);
      service.awaitMetric("stride_memory_in_flight_bytes 9437184.0");
      service.post("", large).problem(503, "overloaded");
      service.post("", SMALL).success();
    }
  }

  @Test
  void whatCanNeverFitIsNotToldToComeBack() {
    service.post("", " ".repeat(15 << 20)).problem(413, "too-large");
    String many =
        IntStream.range(0, 30_000)
            .mapToObj(index -> SMALL.replace("@f", "@f" + index))
            .collect(Collectors.joining());
    assertThat(service.post("", many).problem(422, "invalid-ir").diagnostics().get(0).code())
        .isEqualTo("too-large");
  }

  @Test
  void anUploadThatStallsIsEnded() throws Exception {
    try (RunningService impatient = new RunningService("stride.limits.upload-timeout=100ms");
        RawRequest request = new RawRequest(impatient.port(), POST, "Content-Length: 100")) {
      request.send("define");
      assertThat(request.head()).startsWith("HTTP/1.1 408");
      impatient.awaitMetric("stride_memory_in_flight_bytes 0.0");
    }
  }
}
