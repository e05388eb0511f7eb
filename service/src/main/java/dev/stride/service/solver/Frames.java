package dev.stride.service.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * The messages between the service and a solver process. Each is a length and that many bytes of
 * UTF-8. The process speaks first, and then answers each script with what Z3 printed.
 */
final class Frames {
  /** The first message of a process that has loaded Z3. Any other says why it could not. */
  static final String READY = "ready";

  private Frames() {}

  static void write(DataOutputStream stream, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    stream.writeInt(bytes.length);
    stream.write(bytes);
    stream.flush();
  }

  static String read(DataInputStream stream, int maxBytes) throws IOException {
    int length = stream.readInt();
    if (length < 0 || length > maxBytes) {
      throw new IOException("a message is malformed or too long");
    }
    byte[] bytes = new byte[length];
    stream.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}
