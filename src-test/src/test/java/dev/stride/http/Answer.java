package dev.stride.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.CompileResponse;
import dev.stride.api.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A reply of the service. */
record Answer(HttpResponse<byte[]> response) {
  int status() {
    return response.statusCode();
  }

  String header(String name) {
    return response.headers().firstValue(name).orElse("");
  }

  String text() {
    try (InputStream raw = new ByteArrayInputStream(response.body());
        InputStream body =
            header("Content-Encoding").equals("gzip") ? new GZIPInputStream(raw) : raw) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  JsonNode json() {
    return JsonMapper.shared().readTree(text());
  }

  List<JsonNode> lines() {
    return text().lines().map(JsonMapper.shared()::readTree).toList();
  }

  CompileResponse success() {
    assertThat(status()).as(text()).isEqualTo(200);
    return JsonMapper.shared().readValue(text(), CompileResponse.class);
  }

  Problem problem(int status, String type) {
    assertThat(status()).as(text()).isEqualTo(status);
    assertThat(header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(text()).doesNotContain("\\tat ", "\"ir\"");
    Problem problem = JsonMapper.shared().readValue(text(), Problem.class);
    assertThat(problem.status()).isEqualTo(status);
    assertThat(problem.type()).isEqualTo("urn:stride:problem:" + type);
    return problem;
  }
}
