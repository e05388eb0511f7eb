package dev.stride.service.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;

/** Unzips a body, and can tell what the JDK passes over: bytes after the last gzip member. */
final class GzipBody extends GZIPInputStream {
  private static final int BUFFER = 64 << 10;
  private static final int TRAILER = 8;

  /** How many bytes the inflater has not been given. */
  private int unread;

  GzipBody(byte[] bytes, int length) throws IOException {
    super(new ByteArrayInputStream(bytes, 0, length), BUFFER);
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    unread = in.available();
  }

  /** Ask once all has been read. */
  boolean hasTrailingBytes() {
    return inf.getRemaining() + unread > TRAILER;
  }
}
