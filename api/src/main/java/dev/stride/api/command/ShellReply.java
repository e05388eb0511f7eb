package dev.stride.api.command;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the shell command is to print and write. Each line has a word and a number, and most are
 * followed by that many bytes. No line names a file or a program: the script knows those itself.
 */
final class ShellReply {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<byte[]> pieces = new ArrayList<>();

  private byte @Nullable [] text;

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

  /** Adds a result that is to be written as it is. */
  void text(byte[] content) {
    text = content;
    payload("text", content);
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
    flush("stdout", out);
    flush("stderr", err);
  }

  private void flush(String word, ByteArrayOutputStream printed) {
    if (printed.size() > 0) {
      // A shell drops a NUL, and would then lose count of the bytes.
      payload(
          word,
          printed
              .toString(StandardCharsets.UTF_8)
              .replace('\0', '?')
              .getBytes(StandardCharsets.UTF_8));
    }
    printed.reset();
  }

  List<byte[]> exit(int code) {
    flush();
    // The script can write a lone result without starting a program to cut it out.
    return code == 0 && text != null && pieces.size() == 3
        ? List.of(pieces.get(0), "result\n".getBytes(StandardCharsets.US_ASCII), text)
        : line("exit", code).pieces;
  }
}
