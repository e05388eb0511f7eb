package dev.stride.api.client;

import dev.stride.api.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends requests, again if the service asks for that. All routes may be repeated safely. */
final class Transport {
  /** {@code timeoutMs} is the deadline that the request gives the service. */
  record Post(
      String route, String contentType, HttpRequest.BodyPublisher body, @Nullable Long timeoutMs) {}

  private static final Duration CONNECTING = Duration.ofSeconds(10);

  /** For the upload, and for the service's own deadline if the request gives none. */
  private static final Duration MARGIN = Duration.ofMinutes(2);

  /** A connection that was kept open may have been closed just as it was used again. */
  private static final int BROKEN_CONNECTIONS = 2;

  private final StrideClient.Settings settings;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(ProxySelector.getDefault())
          .connectTimeout(CONNECTING)
          .build();

  Transport(StrideClient.Settings settings) {
    this.settings = settings;
  }

  InputStream get(String route) throws IOException, InterruptedException, ProblemException {
    return send(request(route).timeout(MARGIN).build());
  }

  InputStream post(Post post) throws IOException, InterruptedException, ProblemException {
    return send(
        request(post.route)
            .timeout(MARGIN.plusMillis(Math.max(0, Objects.requireNonNullElse(post.timeoutMs, 0L))))
            .header("Content-Type", post.contentType)
            .POST(post.body)
            .build());
  }

  private HttpRequest.Builder request(String route) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
            URI.create(settings.server().toString().replaceFirst("/+$", "") + route));
    if (settings.apiKey() != null) {
      request.header("Authorization", "Bearer " + settings.apiKey());
    }
    return settings.usesCache() ? request : request.header("Cache-Control", "no-cache");
  }

  private InputStream send(HttpRequest request)
      throws IOException, InterruptedException, ProblemException {
    Instant end = Instant.now().plus(settings.patience());
    while (true) {
      HttpResponse<InputStream> response = exchange(request);
      if (response.statusCode() == 200) {
        return response.body();
      }
      Problem problem = problemOf(response);
      Duration wait = waitOf(response);
      if ((problem.status() != 429 && problem.status() != 503)
          || Instant.now().plus(wait).isAfter(end)) {
        throw new ProblemException(problem);
      }
      // Clients that were refused together should not come back together.
      Thread.sleep(wait.toMillis() + ThreadLocalRandom.current().nextInt(50, 300));
    }
  }

  private HttpResponse<InputStream> exchange(HttpRequest request)
      throws IOException, InterruptedException {
    for (int broken = 0; ; broken++) {
      try {
        return http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      } catch (IOException failure) {
        if (failure instanceof ConnectException
            || failure instanceof HttpTimeoutException
            || broken == BROKEN_CONNECTIONS) {
          throw failure;
        }
      }
    }
  }

  private static Duration waitOf(HttpResponse<?> response) {
    String header = response.headers().firstValue("Retry-After").orElse("1");
    try {
      return header.matches("\\d{1,9}")
          ? Duration.ofSeconds(Long.parseLong(header))
          : Collections.max(
              List.of(
                  Duration.ZERO,
                  Duration.between(
                      ZonedDateTime.now(java.time.ZoneOffset.UTC),
                      ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME))));
    } catch (DateTimeParseException malformed) {
      return Duration.ofSeconds(1);
    }
  }

  private static Problem problemOf(HttpResponse<InputStream> response) throws IOException {
    try (InputStream body = response.body()) {
      if (response
          .headers()
          .firstValue("Content-Type")
          .orElse("")
          .startsWith("application/problem+json")) {
        JsonNode problem = JsonMapper.shared().readTree(body);
        if (problem.has("diagnostics")) {
          return JsonMapper.shared().treeToValue(problem, Problem.class);
        }
      }
    } catch (JacksonException malformed) {
      throw new IOException("the reply is not complete", malformed);
    }
    String detail =
        "the server answered with status " + response.statusCode() + ", and not as Stride does";
    return new Problem(
        "about:blank", "Unexpected reply", response.statusCode(), detail, List.of(), null, null);
  }
}
