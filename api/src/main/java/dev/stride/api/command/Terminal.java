package dev.stride.api.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the command has of the world around it.
 *
 * @param isInteractive whether a person watches {@code err}
 */
record Terminal(
    InputStream in,
    PrintStream out,
    PrintStream err,
    Map<String, String> environment,
    boolean isInteractive) {
  /** Control characters could drive the terminal, or forge lines of a job's log. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]");

  private static final PrintStream NOWHERE =
      new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);

  /** This is for a command that only holds its flags, and is never called. */
  static final Terminal NONE =
      new Terminal(InputStream.nullInputStream(), NOWHERE, NOWHERE, Map.of(), false);

  static String line(String text) {
    return CONTROL.matcher(text).replaceAll("?") + "\n";
  }

  /** A CI system sets a secret that it does not have to nothing. */
  @Nullable String variable(String name) {
    String value = environment.getOrDefault(name, "").strip();
    return value.isEmpty() ? null : value;
  }
}
