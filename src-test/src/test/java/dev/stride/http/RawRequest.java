package dev.stride.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.Collectors;

/** A request whose bytes a test sends when it likes. */
public final class RawRequest implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader replies;

  public RawRequest(int port, String line, String... headers) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(30_000);
    replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    send(line + " HTTP/1.1\r\nHost: localhost\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
  }

  public void send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  /** The next status line and its headers. */
  public String head() {
    return replies.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
  }

  /** Reads until the service closes the connection, and gives the last line that is not empty. */
  String lastLine() {
    return replies.lines().filter(line -> !line.isEmpty()).reduce("", (earlier, later) -> later);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
