package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Problem;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Answers the failures that no route handles, such as an unknown path, as problems too. */
public final class ProblemValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable cause) {
    int status = response.getStatus();
    if (status < HttpStatus.BAD_REQUEST.value()
        || response.getContentWritten() > 0
        || !response.setErrorReported()) {
      return;
    }
    ProblemType type = ProblemType.ofStatus(status);
    Problem problem =
        new Problem(type.uri(), type.title, status, detail(type), List.of(), null, null);
    Reply reply = Reply.of(problem, ReplyFormat.of(request));
    try {
      response.setContentType(reply.contentType());
      Writer writer = response.getReporter();
      if (writer != null) {
        writer.write(UTF_8.decode(reply.content().pieces().next()).toString());
        response.finishResponse();
      }
    } catch (IOException gone) {
      // The client has left, and there is nobody else to tell.
    }
  }

  private static String detail(ProblemType type) {
    return switch (type) {
      case NOT_FOUND, METHOD_NOT_ALLOWED -> "/openapi.yaml lists the routes and their methods";
      case BAD_REQUEST ->
          "the request line or a header is malformed or too long; escape spaces and non-ASCII characters in the query";
      case UNAUTHORIZED -> "send a valid key as 'Authorization: Bearer KEY' or as 'X-API-Key: KEY'";
      case OVERLOADED -> "the service is stopping; try again shortly";
      default -> "the service could not handle the request";
    };
  }
}
