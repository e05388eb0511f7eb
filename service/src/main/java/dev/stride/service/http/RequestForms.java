package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.support.Spelling;
import dev.stride.service.work.MemoryPool;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Gathers a request's fields from its query and from its body, whichever form that has. */
final class RequestForms {
  private RequestForms() {}

  static void read(Exchange exchange, FieldSink fields) {
    byte[] body = exchange.body();
    readQuery(exchange.request().getQueryString(), fields);
    String contentType = Objects.requireNonNullElse(exchange.request().getContentType(), "");
    String mediaType = contentType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    if (mediaType.equals(MediaType.APPLICATION_JSON_VALUE) || mediaType.endsWith("+json")) {
      decode(exchange.bodyLease(), body.length, JsonForm.COPIES, () -> fields.setFromJson(body));
    } else if (mediaType.equals(MediaType.MULTIPART_FORM_DATA_VALUE)) {
      decode(
          exchange.bodyLease(),
          body.length,
          MultipartForm.COPIES,
          () -> new MultipartForm(contentType, body).read(fields));
    } else if (body.length > 0) {
      fields.set("ir", body);
    }
  }

  /** Afterwards the body and one copy of what was in it are left. */
  static void decode(MemoryPool.Lease lease, long size, int copies, Runnable decoding) {
    Room.require(lease, copies * size, ProblemType.TOO_LARGE);
    decoding.run();
    lease.shrinkTo(2 * size);
  }

  /**
   * The servlet's own parameters will not do: they would decode a raw body, which curl labels a
   * form.
   */
  private static void readQuery(@Nullable String query, FieldSink fields) {
    for (String parameter : query == null ? new String[0] : query.split("&", -1)) {
      if (!parameter.isEmpty()) {
        String[] parts = parameter.split("=", 2);
        fields.set(
            Utf8Fields.decode(parts[0], unescape(parts[0])),
            unescape(parts.length == 2 ? parts[1] : ""));
      }
    }
  }

  /** Gives bytes, since IR in a query need not be UTF-8. */
  private static byte[] unescape(String text) {
    try {
      return URLDecoder.decode(text, ISO_8859_1).getBytes(ISO_8859_1);
    } catch (IllegalArgumentException malformed) {
      throw RefusalException.badRequest(
          "the query has a malformed %-escape in '" + Spelling.abbreviate(text) + "'");
    }
  }
}
