package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Problem;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Severity;
import dev.stride.core.support.TextBuffer;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** A reply that is ready to be sent. */
record Reply(int status, String contentType, ByteBuffer body, Map<String, String> headers) {
  private static final String TEXT = "text/plain;charset=UTF-8";
  private static final JsonMapper JSON = JsonMapper.shared();

  private static Reply of(int status, String contentType, byte[] body) {
    Map<String, String> headers =
        status == ProblemType.OVERLOADED.status ? Map.of(HttpHeaders.RETRY_AFTER, "1") : Map.of();
    return new Reply(status, contentType, ByteBuffer.wrap(body), headers);
  }

  static Reply of(Problem problem, ReplyFormat format) {
    return format == ReplyFormat.TEXT
        ? of(
            problem.status(),
            TEXT,
            TextDiagnostics.line("error: " + problem.detail()).getBytes(UTF_8))
        : of(
            problem.status(),
            MediaType.APPLICATION_PROBLEM_JSON_VALUE,
            JSON.writeValueAsBytes(problem));
  }

  static Reply of(CompileResult.Failure failure, CompileJob job, ReplyFormat format) {
    return format == ReplyFormat.TEXT
        ? of(
            ProblemType.of(failure.cause()).status,
            TEXT,
            TextDiagnostics.of(failure.diagnostics(), job).getBytes(UTF_8))
        : of(WireRecords.problem(failure), format);
  }

  static Reply json(Object record) {
    return of(
        HttpStatus.OK.value(), MediaType.APPLICATION_JSON_VALUE, JSON.writeValueAsBytes(record));
  }

  /** The body has no room for warnings, so a header lists their codes. */
  static Reply text(CompileResult.Success result, CompileJob job) {
    TextBuffer body = job.pipeline().prints() ? result.output() : result.ir();
    Set<String> warnings = new LinkedHashSet<>();
    for (Diagnostic diagnostic : result.diagnostics()) {
      if (diagnostic.severity() == Severity.WARNING) {
        warnings.add(diagnostic.code());
      }
    }
    Map<String, String> headers =
        warnings.isEmpty() ? Map.of() : Map.of("Stride-Warnings", String.join(", ", warnings));
    return new Reply(
        HttpStatus.OK.value(), TEXT, ByteBuffer.wrap(body.bytes(), 0, body.length()), headers);
  }

  void sendTo(HttpServletResponse response) throws IOException {
    response.setStatus(status);
    response.setContentType(contentType);
    response.setContentLength(body.limit());
    response.setHeader("X-Content-Type-Options", "nosniff");
    headers.forEach(response::setHeader);
    response.getOutputStream().write(body.array(), body.arrayOffset(), body.limit());
    response.flushBuffer();
  }
}
