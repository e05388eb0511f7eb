package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Problem;
import dev.stride.api.Sarif;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.support.Severity;
import dev.stride.core.support.TextBuffer;
import dev.stride.service.work.ResultCache;
import jakarta.servlet.http.HttpServletResponse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** A reply that is ready to be sent. */
record Reply(int status, String contentType, Content content, Map<String, String> headers)
    implements Sendable {
  private static final String TEXT = "text/plain;charset=UTF-8";
  private static final JsonMapper JSON = JsonMapper.shared();

  private static Reply of(int status, String contentType, byte[] body) {
    Reply reply = new Reply(status, contentType, Content.of(body), Map.of());
    return status == ProblemType.OVERLOADED.status ? reply.retryAfter(1) : reply;
  }

  static Reply of(Problem problem, ReplyFormat format) {
    return switch (format) {
      case TEXT ->
          of(
              problem.status(),
              TEXT,
              TextDiagnostics.line("error: " + problem.detail()).getBytes(UTF_8));
      case SARIF -> sarif(problem.status(), null, new Sarif.Findings("input", problem.findings()));
      case JSON ->
          of(
              problem.status(),
              MediaType.APPLICATION_PROBLEM_JSON_VALUE,
              JSON.writeValueAsBytes(problem));
    };
  }

  static Reply of(ResultCache.Found found, CompileJob job, ReplyFormat format, String version) {
    CompileResult result = found.result();
    int status =
        result instanceof CompileResult.Failure failure
            ? ProblemType.of(failure.cause()).status
            : HttpStatus.OK.value();
    if (format == ReplyFormat.SARIF) {
      return sarif(
          status, version, new Sarif.Findings(job.name(), WireRecords.diagnostics(result)));
    } else if (result instanceof CompileResult.Success success) {
      return format == ReplyFormat.TEXT
          ? text(success, job)
          : new Reply(
              status,
              MediaType.APPLICATION_JSON_VALUE,
              Content.json(WireRecords.response(success, version, found.cached()), success),
              Map.of());
    }
    return format == ReplyFormat.TEXT
        ? of(status, TEXT, TextDiagnostics.of(result.diagnostics(), job).getBytes(UTF_8))
        : of(WireRecords.problem((CompileResult.Failure) result, found.cached()), format);
  }

  static Reply json(Object record) {
    return of(
        HttpStatus.OK.value(), MediaType.APPLICATION_JSON_VALUE, JSON.writeValueAsBytes(record));
  }

  private static Reply sarif(int status, @Nullable String version, Sarif.Findings findings) {
    return of(status, Sarif.MEDIA_TYPE, Sarif.write(version, List.of(findings)));
  }

  /** The body has no room for warnings, so a header lists their codes. */
  private static Reply text(CompileResult.Success result, CompileJob job) {
    TextBuffer body = job.pipeline().prints() ? result.output() : result.ir();
    Set<String> warnings = new LinkedHashSet<>();
    for (var diagnostic : result.diagnostics()) {
      if (diagnostic.severity() == Severity.WARNING) {
        warnings.add(diagnostic.code());
      }
    }
    Map<String, String> headers =
        warnings.isEmpty() ? Map.of() : Map.of("Stride-Warnings", String.join(", ", warnings));
    return new Reply(HttpStatus.OK.value(), TEXT, Content.text(body, result), headers);
  }

  Reply retryAfter(long seconds) {
    return new Reply(
        status, contentType, content, Map.of(HttpHeaders.RETRY_AFTER, Long.toString(seconds)));
  }

  @Override
  public void sendTo(Download download) {
    download.send(this::describe, content);
  }

  private void describe(HttpServletResponse response) {
    response.setStatus(status);
    response.setContentType(contentType);
    response.setContentLengthLong(content.length());
    response.setHeader("X-Content-Type-Options", "nosniff");
    headers.forEach(response::setHeader);
  }
}
