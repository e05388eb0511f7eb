package dev.stride.service.http;

import dev.stride.service.work.MemoryPool;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.springframework.http.HttpHeaders;

/**
 * A request's body as it arrives. It takes memory as it grows, not on the word of {@code
 * Content-Length}.
 */
final class Body {
  private static final int FIRST_SIZE = 64 << 10;
  private static final int GROWTH = 4;

  private final MemoryPool.Lease lease;
  private final int limit;
  private final long declared;
  private final long besides;
  private final boolean isZipped;
  private byte[] bytes = {};
  private int length;

  /** {@code declared} is -1 if the length is not known. The lease also holds {@code besides}. */
  private Body(MemoryPool.Lease lease, int limit, long declared, long besides, boolean isZipped) {
    this.lease = lease;
    this.limit = limit;
    this.declared = declared;
    this.besides = besides;
    this.isZipped = isZipped;
  }

  /** Refuses what the headers alone rule out. */
  static Body of(HttpServletRequest request, int limit, MemoryPool.Lease lease) {
    String encoding =
        Objects.requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_ENCODING), "identity");
    boolean isZipped = encoding.equalsIgnoreCase("gzip") || encoding.equalsIgnoreCase("x-gzip");
    if (!isZipped && !encoding.equalsIgnoreCase("identity")) {
      throw RefusalException.badRequest("the only Content-Encoding that is understood is gzip");
    } else if (request.getContentLengthLong() > limit) {
      throw tooLarge(limit);
    }
    return new Body(lease, limit, request.getContentLengthLong(), 0, isZipped);
  }

  /** Reads once, and says whether more may come. */
  boolean readFrom(InputStream in) throws IOException {
    if (length == declared) {
      return in.read() >= 0;
    } else if (length == bytes.length) {
      long most = declared < 0 ? limit + 1L : declared;
      // A declared length that is near is taken at once, which saves the largest copy.
      long growth =
          declared >= 0 && declared <= (long) GROWTH * GROWTH * length ? GROWTH * GROWTH : GROWTH;
      resize((int) Math.min(most, Math.max(FIRST_SIZE, growth * length)));
    }
    int count = in.read(bytes, length, bytes.length - length);
    length += Math.max(count, 0);
    if (length > limit) {
      throw tooLarge(limit);
    }
    return count >= 0;
  }

  void readAll(InputStream in) throws IOException {
    while (readFrom(in)) {
      // Each round has read some.
    }
  }

  private void resize(int size) {
    Room.require(lease, besides + bytes.length + size, ProblemType.TOO_LARGE);
    bytes = Arrays.copyOf(bytes, size);
    lease.shrinkTo(besides + size);
  }

  /** Hands over all of it, unzipped. */
  byte[] finish() {
    if (!isZipped && length < bytes.length) {
      resize(length);
    }
    byte[] whole = isZipped ? unzipped() : bytes;
    bytes = new byte[0];
    lease.shrinkTo(besides + whole.length);
    return whole;
  }

  private byte[] unzipped() {
    Body plain = new Body(lease, limit, -1, bytes.length, false);
    try (GzipBody in = new GzipBody(bytes, length)) {
      plain.readAll(in);
      if (in.hasTrailingBytes()) {
        throw RefusalException.badRequest("the body has other bytes after its gzip data");
      }
    } catch (IOException broken) {
      throw RefusalException.badRequest("the body is not complete gzip data");
    }
    return plain.finish();
  }

  private static RefusalException tooLarge(int limit) {
    return new RefusalException(
        ProblemType.TOO_LARGE, "the body may have at most " + limit + " bytes once unzipped");
  }
}
