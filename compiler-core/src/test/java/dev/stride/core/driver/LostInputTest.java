package dev.stride.core.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is posted is either kept or refused. Each character of these texts is one byte. */
class LostInputTest {
  private static CompileResult compile(String bytes, Option... options) {
    CompileJob job =
        new CompileJob(
            new SourceText(bytes.getBytes(ISO_8859_1)),
            "input",
            null,
            new Pipeline(List.of()),
            Set.of(options));
    return new Compilation(job, Budget.unlimited()).run();
  }

  private static String printed(String bytes, Option... options) {
    return Fixtures.success(compile(bytes, options)).ir().toString();
  }

  private static Diagnostic error(String bytes, Option... options) {
    CompileResult result = compile(bytes, options);
    assertThat(result).isInstanceOf(CompileResult.Failure.class);
    return result.diagnostics().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; ModuleID = 'a.c'\ndefine void @f() {\n  ret void\n}\n",
        "declare void @f()\n; Function Attrs: nounwind\ndeclare void @g()\n",
        "define void @f() {\n  ret void ; done\n}\ndeclare void @g()\n",
        "; one\n@\"a b\" = global i8 0\n",
        "; one\n%t = type opaque\n",
        "; one\ntarget triple = \"x\"\n",
        "; one\nmodule asm \"nop\"\n",
        "; one\n!0 = !{}\n",
        "// RUN: x\nmodule {\n}\n",
        "func.func private @a()\n// two\nfunc.func private @b()\n",
        "// one\n\"my.op\"() : () -> ()\n",
        "// one\nmemref.global @g : memref<i8>\n",
        "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @a()\n",
        "// *** IR Dump After CSE ***\nfunc.func private @a()\n"
      })
  void aCommentMayNotSwallowTheLinesAfterIt(String file) {
    for (Option option : List.of(Option.REMARKS, Option.SPLIT_INPUT_FILE)) {
      printed(file, option);
      Diagnostic error = error(file.replace("\n", ""), option);
      assertThat(error.code()).isEqualTo("missing-line-ends");
      assertThat(error.message()).containsOnlyOnce("--data-binary");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; only a comment",
        "declare void @f() ; CHECK: @f",
        "; declare void @f()\n",
        "declare void @f()\n; declare void @g()",
        "@s = constant [7 x i8] c\"; @f() \"",
        "func.func private @f() // x != y",
        "\"my.op\"() {a = #my.url<http://x>, b = \"// {\"} : () -> ()"
      })
  void otherCommentsNeedNoLineEnd(String text) {
    assertThat(printed(text)).isEqualTo(printed(text + "\n"));
  }

  @Test
  void anErrorInJoinedLinesNamesTheLikelyCause() {
    assertThat(error("define void @f() {  br label %aa:  ret void}").message())
        .contains("--data-binary");
    assertThat(error("define void @f() { rot void }").message()).doesNotContain("curl");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// ----- ",
        "// -----",
        "// ------------ ",
        "// ----- // a comment\n",
        "// -----// IR Dump After CSE (cse) //----- //\r\n"
      })
  void whatFollowsAMarkerIsTheNextChunk(String marker) {
    String text = "func.func private @a()\n" + marker + "func.func private @b()\n";
    assertThat(printed(text, Option.SPLIT_INPUT_FILE).split("// -----\n", -1))
        .satisfiesExactly(
            first -> assertThat(first).contains("@a"), second -> assertThat(second).contains("@b"));
  }

  @Test
  void proseAfterAMarkerIsAnError() {
    assertThat(
            error("module {}\n// ----- second case\nmodule {}\n", Option.SPLIT_INPUT_FILE)
                .message())
        .contains("what follows '// -----'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"my.op\"() {a = #foo.bar<\"?\">} : () -> ()",
        "\"my.op\"() {a = #foo<bar<\"\\\"\", \"\\\\?\">>} : () -> ()",
        "%0 = \"my.op\"() : () -> !foo<\"?\">",
        "\"my.op\"() {a = #llvm.di_file<\"?\" in \"\">} : () -> ()",
        "\"my.op\"() {\"?\" = \"?\", b = @\"?\"} : () -> ()",
        "@\"?\" = constant [1 x i8] c\"?\", section \"?\"",
        "!0 = !DIFile(filename: \"?\", directory: \"\")",
        "^0 = module: (path: \"?\", hash: (0, 0, 0, 0, 0))"
      })
  void aByteThatIsNotUtf8BecomesAnEscapeInAString(String text) {
    assertThat(printed(text.replace('?', (char) 0xE9)))
        .contains("\\E9")
        .isEqualTo(printed(text.replace("?", "\\E9")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"#foo.bar<?>", "#foo.bar<\"\\?\">", "#llvm.di_file<?>", "!foo<\"\" ?>"})
  void elsewhereItIsRefused(String attribute) {
    String text = "\"my.op\"() {a = " + attribute + "} : () -> ()";
    Diagnostic error = error(text.replace('?', (char) 0xE9));
    assertThat(error.code()).isEqualTo("not-text");
    assertThat(error.position()).extracting("offset").isEqualTo(text.indexOf('?'));
  }

  @Test
  void utf8StaysAsItIs() {
    String attribute = "#foo.bar<é, \"" + "😀é".repeat(300) + "\">";
    String text = "\"my.op\"() {a = " + attribute + "} : () -> ()";
    assertThat(Fixtures.success(Fixtures.compile(text, "")).ir().toString()).contains(attribute);
  }
}
