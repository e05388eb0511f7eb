package dev.stride.service.http;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.springframework.http.HttpHeaders;

/** Reads a request's body, unzipped and within the size limit. */
final class RequestBodies {
  private static final int GZIP_BUFFER = 1 << 16;

  private RequestBodies() {}

  static byte[] read(HttpServletRequest request, int limit) {
    String encoding =
        Objects.requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_ENCODING), "identity");
    boolean gzipped = encoding.equalsIgnoreCase("gzip") || encoding.equalsIgnoreCase("x-gzip");
    if (!gzipped && !encoding.equalsIgnoreCase("identity")) {
      throw RefusalException.badRequest("the only Content-Encoding that is understood is gzip");
    }
    if (request.getContentLengthLong() > limit) {
      throw tooLarge(limit);
    }
    try (InputStream in =
        gzipped
            ? new GZIPInputStream(request.getInputStream(), GZIP_BUFFER)
            : request.getInputStream()) {
      byte[] body = in.readNBytes(limit + 1);
      if (body.length > limit) {
        throw tooLarge(limit);
      }
      return body;
    } catch (IOException broken) {
      throw RefusalException.badRequest(
          gzipped ? "the body is not complete gzip data" : "the body ended early");
    }
  }

  private static RefusalException tooLarge(int limit) {
    return new RefusalException(
        ProblemType.TOO_LARGE, "the body may have at most " + limit + " bytes once unzipped");
  }
}
