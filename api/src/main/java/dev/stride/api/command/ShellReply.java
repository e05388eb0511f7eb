package dev.stride.api.command;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the shell command is to print and write. Each line has a word and a number, and most are
 * followed by that many bytes. No line names a file or a program: the script knows those itself.
 */
final class ShellReply {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<byte[]> pieces = new ArrayList<>();

  /** What a command prints here becomes part of the reply. */
  final Terminal terminal =
      new Terminal(
          InputStream.nullInputStream(),
          new PrintStream(out, true, StandardCharsets.UTF_8),
          new PrintStream(err, true, StandardCharsets.UTF_8),
          Map.of(),
          false);

  ShellReply() {
    line("stride-opt", 1);
  }

  ShellReply line(String word, int number) {
    pieces.add((word + " " + number + "\n").getBytes(StandardCharsets.US_ASCII));
    return this;
  }

  void payload(String word, byte[] content) {
    line(word, content.length).pieces.add(content);
  }

  /** Adds a report, after what has been printed, which a failure to write it must not hide. */
  void report(String kind, String file, byte[] content) {
    flush();
    payload(kind, content);
  }

  private void flush() {
    if (out.size() > 0) {
      payload("stdout", out.toByteArray());
    }
    if (err.size() > 0) {
      payload("stderr", err.toByteArray());
    }
    out.reset();
    err.reset();
  }

  List<byte[]> exit(int code) {
    flush();
    return line("exit", code).pieces;
  }
}
