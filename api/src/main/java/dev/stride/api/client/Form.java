package dev.stride.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A multipart body. Unlike JSON it carries a file's bytes as they are, so the service can say what
 * is wrong with them.
 */
final class Form {
  private final String boundary = UUID.randomUUID().toString();
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  Form add(String field, byte[] value) {
    body.writeBytes(
        ("--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + field + "\"\r\n\r\n")
            .getBytes(UTF_8));
    body.writeBytes(value);
    body.writeBytes("\r\n".getBytes(UTF_8));
    return this;
  }

  Form addIfPresent(String field, @Nullable Object value) {
    return value == null ? this : add(field, value.toString().getBytes(UTF_8));
  }

  Transport.Post finish(String route, @Nullable Long timeoutMs) {
    addIfPresent("timeoutMs", timeoutMs);
    body.writeBytes(("--" + boundary + "--\r\n").getBytes(UTF_8));
    return new Transport.Post(
        route,
        "multipart/form-data; boundary=" + boundary,
        BodyPublishers.ofByteArray(body.toByteArray()),
        timeoutMs);
  }
}
