package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.Diagnostic;
import dev.stride.testing.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.CommandSpec;

/** What the command does with flags and replies, without a service. */
class FlagsTest {
  private static Diagnostic error(int line, int column) {
    return new Diagnostic("error", "syntax", "bad", null, line, column, null);
  }

  @Test
  void onlyTheLastPipelineCountsAndAnOptionalValueTakesNoWord() {
    List<String> line =
        List.of("-p", "a", "--cse", "-passes=b", "-dce", "--split-input-file", "f.mlir");
    assertThat(Arguments.normalize(line, CommandSpec.forAnnotatedObject(new CompileFlags())))
        .containsExactly(
            "--passes=cse", "--passes=b", "--passes=dce", "--split-input-file=// -----", "f.mlir");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-opaque-pointers=0",
        "-aa-pipeline=",
        "-print-changed=diff",
        "--verify-diagnostics=some",
        "--fail-on-remark="
      })
  void aValueThatCannotBeHonouredIsWrongUsage(String flag) {
    Invocation.of(Map.of(), false, "", flag).exits(2);
  }

  @Test
  void eachFlagThatIsIgnoredIsDocumented() {
    String page = Resources.read(Path.of("..", "docs", "flags.md"));
    CommandSpec.forAnnotatedObject(new IgnoredFlags()).options().stream()
        .flatMap(option -> Stream.of(option.names()))
        .forEach(name -> assertThat(page).contains(name.replaceFirst("^--", "-") + "`"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void caretsStandUnderTheirColumns(String end) {
    byte[] text = String.join(end, "\uFEFFab", "", "\tgröße x").getBytes(UTF_8);
    assertThat(
            new Messages("f", text).of(List.of(error(3, 8), error(1, 2), error(3, 2), error(9, 1))))
        .isEqualTo(
            """
            f:3:8: error: bad [syntax]
            \tgröße x
            \t      ^
            f:1:2: error: bad [syntax]
            ab
             ^
            f:3:2: error: bad [syntax]
            \tgröße x
            \t^
            f:9:1: error: bad [syntax]

            ^
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", " \t\n"})
  void expectationsAreReadWhateverEndsTheLine(String end) {
    byte[] text = ("// expected-error-re@+1 {{{{(a*)*b}}}}" + end + "bad" + end).getBytes(UTF_8);
    ExpectedDiagnostics expected = new ExpectedDiagnostics(text, "");
    assertThat(expected.check(List.of(error(2, 1)), false)).isEmpty();
    assertThat(expected.check(List.of(), false)).extracting("code").containsExactly("not-produced");
  }
}
