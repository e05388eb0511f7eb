package dev.stride.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.BatchResult;
import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.PassDescription;
import dev.stride.api.Problem;
import dev.stride.api.RunResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Calls one service. Threads may share it. An {@link IOException} means that no complete answer
 * came.
 *
 * <pre>
 * StrideClient client = new StrideClient(StrideClient.Settings.of(URI.create("http://localhost:8080")));
 * String ir = client.compile(CompileRequest.of(text, "mem2reg,dce")).ir();
 * </pre>
 */
public final class StrideClient {
  private static final JsonMapper JSON = JsonMapper.shared();

  /**
   * Where and how to call.
   *
   * @param patience how long a request is tried again after a 429 or a 503
   * @param usesCache whether the service may answer from its cache
   */
  public record Settings(
      URI server, @Nullable String apiKey, Duration patience, boolean usesCache) {
    public Settings {
      if (server.getHost() == null
          || !Set.of("http", "https").contains(String.valueOf(server.getScheme()))) {
        throw new IllegalArgumentException(
            "the server must be a URL such as http://localhost:8080");
      } else if (apiKey != null && !apiKey.matches("[!-~]+")) {
        throw new IllegalArgumentException("an API key has only visible ASCII characters");
      }
    }

    public static Settings of(URI server) {
      return new Settings(server, null, Duration.ofMinutes(2), true);
    }

    public Settings withApiKey(@Nullable String key) {
      return new Settings(server, key, patience, usesCache);
    }

    /** Without the key. */
    @Override
    public String toString() {
      return server.toString();
    }
  }

  private final Transport transport;

  public StrideClient(Settings settings) {
    this.transport = new Transport(settings);
  }

  public CompileResponse compile(CompileRequest request)
      throws IOException, InterruptedException, ProblemException {
    return read(
        transport.post(json("/v1/compile", request, request.timeoutMs())), CompileResponse.class);
  }

  /** For the bytes of a file, which take the place of the request's {@code ir}. */
  public CompileResponse compile(byte[] ir, CompileRequest request)
      throws IOException, InterruptedException, ProblemException {
    Form form =
        new Form()
            .add("ir", ir)
            .addIfPresent("language", request.language())
            .addIfPresent("name", request.name())
            .addIfPresent("printFunction", request.printFunction())
            .addIfPresent("passRemarks", request.passRemarks());
    Objects.requireNonNullElse(request.passes(), List.<String>of())
        .forEach(pipeline -> form.addIfPresent("passes", pipeline));
    Objects.requireNonNullElse(request.options(), Map.<String, Boolean>of())
        .forEach(form::addIfPresent);
    Objects.requireNonNullElse(request.settings(), Map.<String, String>of())
        .forEach(form::addIfPresent);
    return read(
        transport.post(form.finish("/v1/compile", request.timeoutMs())), CompileResponse.class);
  }

  /**
   * Hands over each result as it comes. A member that was refused with 429 or 503 is not sent
   * again.
   */
  public void batch(List<CompileRequest> requests, Consumer<BatchResult> receiver)
      throws IOException, InterruptedException, ProblemException {
    int count = 0;
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                transport.post(json("/v1/batch", Map.of("requests", requests), null)), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine(), count++) {
        receiver.accept(batchResult(line));
      }
    }
    if (count < requests.size()) {
      throw new IOException(
          "the batch ended after " + count + " of " + requests.size() + " results");
    }
  }

  private static BatchResult batchResult(String line) throws IOException {
    try {
      JsonNode fields = JSON.readTree(line);
      int index = fields.required("index").asInt();
      int status = fields.required("status").asInt();
      return status == 200
          ? new BatchResult(index, status, JSON.treeToValue(fields, CompileResponse.class), null)
          : new BatchResult(index, status, null, JSON.treeToValue(fields, Problem.class));
    } catch (JacksonException malformed) {
      throw unreadable(malformed);
    }
  }

  /** The language and the deadline may be null, for their defaults. */
  public ComparisonResult compare(
      byte[] before, byte[] after, @Nullable String language, @Nullable Long timeoutMs)
      throws IOException, InterruptedException, ProblemException {
    return compare(before, after, language, timeoutMs, false);
  }

  /** With {@code distinctMemrefs}, the caller states that memref arguments never overlap. */
  public ComparisonResult compare(
      byte[] before,
      byte[] after,
      @Nullable String language,
      @Nullable Long timeoutMs,
      boolean distinctMemrefs)
      throws IOException, InterruptedException, ProblemException {
    Form form =
        new Form()
            .add("before", before)
            .add("after", after)
            .addIfPresent("language", language)
            .addIfPresent("distinctMemrefs", distinctMemrefs ? true : null);
    return read(transport.post(form.finish("/v1/compare", timeoutMs)), ComparisonResult.class);
  }

  /** Arguments are numbers, strings, lists and maps, as the contract describes. */
  public RunResponse run(String ir, String function, List<?> arguments)
      throws IOException, InterruptedException, ProblemException {
    return read(
        transport.post(
            json("/v1/run", Map.of("ir", ir, "function", function, "arguments", arguments), null)),
        RunResponse.class);
  }

  public List<PassDescription> passes() throws IOException, InterruptedException, ProblemException {
    return List.of(read(transport.get("/v1/passes"), PassDescription[].class));
  }

  private static Transport.Post json(String route, Object body, @Nullable Long timeoutMs) {
    return new Transport.Post(
        route,
        "application/json",
        BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)),
        timeoutMs);
  }

  private static <T> T read(InputStream body, Class<T> type) throws IOException {
    try (body) {
      return JSON.readValue(body, type);
    } catch (JacksonException malformed) {
      throw unreadable(malformed);
    }
  }

  private static IOException unreadable(JacksonException malformed) {
    return new IOException("the reply is cut short, or is not Stride's", malformed);
  }
}
