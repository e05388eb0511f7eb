package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Invocation(int code, String out, String err) {
  static Invocation of(
      Map<String, String> environment, boolean isInteractive, String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            environment,
            isInteractive);
    int code = StrideOpt.run(Stream.of(arguments).map(String::valueOf).toList(), terminal);
    return new Invocation(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  Invocation exits(int expected) {
    assertThat(code).as(err).isEqualTo(expected);
    return this;
  }
}
