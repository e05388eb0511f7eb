package dev.stride.api.command;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.client.StrideClient;
import dev.stride.http.RunningService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import tools.jackson.databind.json.JsonMapper;

class StrideOptTest {
  private static final String MLIR =
      "func.func @f(%a: i32) -> (i32, i32) {\n  %0 = arith.muli %a, %a : i32\n  %1 = arith.muli %a, %a : i32\n  return %0, %1 : i32, i32\n}\n";
  private static RunningService service;
  private static Map<String, String> environment;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    service = new RunningService("stride.access.keys.ci=sesame");
    environment = Map.of("STRIDE_SERVER", service.address() + "/", "STRIDE_API_KEY", "sesame");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static Invocation run(String input, Object... arguments) {
    return Invocation.of(environment, false, input, arguments);
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-S -passes=mem2reg",
        "--passes mem2reg -o - -",
        "-p function(mem2reg) -S",
        "-mem2reg -verify-each"
      })
  void itTakesTheFlagsOfOpt(String line) {
    Invocation result = run(SMALL, (Object[]) line.split(" ", -1)).exits(0);
    assertThat(result.out()).startsWith("; ModuleID = '<stdin>'").contains("ret i32 %x");
    assertThat(result.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--cse",
        "-canonicalize=top-down=false -cse",
        "--pass-pipeline=builtin.module(func.func(cse)) --allow-unregistered-dialect"
      })
  void itTakesTheFlagsOfMlirOpt(String line) {
    assertThat(run(MLIR, (Object[]) line.split(" ", -1)).exits(0).out())
        .containsOnlyOnce("arith.muli");
  }

  @Test
  void chunksMayBePrintedGenerically() {
    assertThat(
            run(MLIR + "// -----\n" + MLIR, "--split-input-file", "--mlir-print-op-generic")
                .exits(0)
                .out())
        .contains("// -----", "\"arith.muli\"");
  }

  @Test
  void eachWrongChunkGetsItsError() {
    assertThat(
            run("func.return\n// -----\nmodule {}\n// -----\ntoy.op\n", "--split-input-file")
                .exits(1)
                .err())
        .contains(":1:1: error:", ":5:1: error:");
  }

  @Test
  void printersWriteToStandardError() {
    Invocation result = run(SMALL, "-passes=print<scalar-evolution>", "-disable-output").exits(0);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("Classifying expressions");
  }

  @Test
  void aFileAsEditorsSaveItGivesTheSameResult() throws IOException {
    Path saved =
        file("a.ll", "\uFEFF; größe\r\n" + SMALL.replace("\n", "\r\n").replace("  ", "\t").strip());
    run("", "-mem2reg", saved, "-o", folder.resolve("out.ll")).exits(0);
    assertThat(folder.resolve("out.ll")).hasContent(run("", "-mem2reg", file("a.ll", SMALL)).out());
  }

  @Test
  void eachEndHasItsCode() throws IOException {
    assertThat(run(SMALL.replace("load", "lod")).exits(1).err())
        .startsWith("<stdin>:4:8: error:")
        .endsWith("\n       ^\n");
    assertThat(run(SMALL, "--mem2rag").exits(2).err()).contains("the nearest is 'mem2reg'");
    assertThat(run("", folder.resolve("none.ll")).exits(2).err()).contains("no such file");
    assertThat(run(SMALL, "-forgetful", "--validate").exits(4).err()).contains("input:");
    String undefined = "store i32 %v, ptr null ret i32 %v";
    run(SMALL.replace("ret i32 %v", undefined), "-mem2reg", "--validate").exits(5);
    run(SMALL, "-endless", "--timeout-ms=100").exits(6);
    assertThat(run(SMALL, "--api-key=wrong").exits(8).err()).contains("STRIDE_API_KEY");
    run(SMALL, "-throws").exits(9);
  }

  @Test
  void expectationsGuardAgainstALostOptimisation() {
    run(SMALL, "-mem2reg", "--expect", "mem2reg.promoted>=1", "--expect", "mem2reg.phis==0")
        .exits(0);
    assertThat(run(SMALL, "-mem2reg", "--expect", "mem2reg.promoted>1").exits(3).err())
        .contains("the count is 1");
    run(SMALL, "-mem2reg", "--expect", "mem2reg.promotd<=1").exits(2);
    run(SMALL, "-mem2reg", "--expect", "dce.removed<=1").exits(2);
    assertThat(run(SMALL, "-mem2reg", "--fail-on-remark", "volatile-access").exits(0).err())
        .isEmpty();
    assertThat(
            run(
                    SMALL.replace("load", "load volatile"),
                    "-mem2reg",
                    "--fail-on-remark",
                    "volatile-access")
                .exits(3)
                .err())
        .contains("[volatile-access]");
  }

  @Test
  void remarksAreChosenByPassAndForbiddenOnesStillCount() {
    assertThat(run(SMALL, "-mem2reg", "-pass-remarks=mem2reg").exits(0).err())
        .contains("[promoted]");
    assertThat(run(SMALL, "-mem2reg", "-pass-remarks=dce").exits(0).err()).isEmpty();
    run(SMALL, "-mem2reg", "-pass-remarks=dce", "--fail-on-remark", "promoted").exits(3);
  }

  @Test
  void aFolderGivesResultsAndReports() throws Exception {
    file("in/a.ll", SMALL);
    file("in/deep/<b>&.ll", "define");
    file("in/deep/c.mlir", MLIR);
    file("in/d.pto", "func.func @k() { pto.barrier <PIPE_ALL> return }");
    file("in/notes.txt", "not IR");
    Invocation result =
        run(
                "",
                "-dce",
                folder.resolve("in"),
                "--output-dir",
                folder.resolve("out"),
                "--sarif",
                folder.resolve("r.sarif"),
                "--junit",
                folder.resolve("r.xml"))
            .exits(1);
    assertThat(result.err()).endsWith("4 files: 3 ok, 1 bad-ir\n").doesNotContain("\r");
    assertThat(folder.resolve("out/d.pto")).content().contains("pto.barrier");
    assertThat(folder.resolve("out/deep/c.mlir")).content().contains("func.func @f");
    assertThat(JsonMapper.shared().readTree(folder.resolve("r.sarif")).findValuesAsString("uri"))
        .singleElement()
        .asString()
        .endsWith("deep/%3Cb%3E%26.ll");
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("r.xml").toFile())
            .getDocumentElement();
    assertThat(suite.getAttribute("tests")).isEqualTo("4");
    assertThat(
            ((Element) suite.getElementsByTagName("failure").item(0).getParentNode())
                .getAttribute("name"))
        .endsWith("<b>&.ll");
  }

  @Test
  void countsAreSummedOverFilesUnderAProgressBar() throws IOException {
    Invocation result =
        Invocation.of(
                environment,
                true,
                "",
                "-mem2reg",
                file("a.ll", SMALL),
                file("b.ll", SMALL),
                "--expect=mem2reg.promoted==2")
            .exits(0);
    assertThat(result.err()).contains("] 1/2");
  }

  @Test
  void compareGivesItsVerdict() throws IOException {
    Path before = file("before.ll", SMALL);
    assertThat(
            run(SMALL.replace("ret i32 %v", "ret i32 %x"), "compare", before, "-").exits(0).out())
        .startsWith("agreed");
    assertThat(run(SMALL.replace("ret i32 %v", "ret i32 1"), "compare", before, "-").exits(4).out())
        .contains("differs", "input:");
    run(SMALL, "compare", file("empty.ll", "declare void @g()"), "-").exits(5);
    assertThat(run(SMALL, "compare", file("bad.ll", "define"), "-").exits(1).err())
        .contains("bad.ll:1:");
  }

  @Test
  void compareSaysWhatWasProvedAndWhatIsGone() throws IOException {
    String sum = "define i8 @f(i8 %x) { %r = add i8 %x, 0 ret i8 %r }\n";
    String folded = "define i8 @f(i8 %x) { ret i8 %x }\n";
    assertThat(run(folded, "compare", file("a.ll", sum), "-").exits(0).out())
        .contains("proved for all inputs");
    assertThat(
            run(folded, "compare", file("b.ll", sum + folded.replace("@f", "@g")), "-")
                .exits(4)
                .out())
        .contains("differs: 'g'")
        .doesNotContain("input:");
  }

  @Test
  void memrefsMayBeDistinct() throws IOException {
    String function =
        """
        func.func @f(%%a: memref<i32>, %%b: memref<i32>, %%x: i32, %%y: i32) {
          %s
          %s
          return
        }
        """;
    String first = "memref.store %x, %a[] : memref<i32>";
    String second = "memref.store %y, %b[] : memref<i32>";
    Path before = file("before.mlir", function.formatted(first, second));
    String after = function.formatted(second, first);
    run(after, "compare", before, "-").exits(4);
    run(after, "compare", "--distinct-memrefs", before, "-").exits(0);
    run(after, "--cse", "--validate", "--distinct-memrefs").exits(0);
  }

  @Test
  void aComparisonThatSaysNothingOfProofsIsNotProved() {
    String reply =
        """
        {"verdict": "agreed", "runs": 1, "onlyBefore": [], "onlyAfter": [], "functions": [
          {"name": "f", "verdict": "agreed", "runs": 1, "blocks": {"covered": 1, "total": 1, "missed": []}}]}
        """;
    ComparisonResult result = JsonMapper.shared().readValue(reply, ComparisonResult.class);
    assertThat(result.proved()).isFalse();
    assertThat(result.functions().get(0).proved()).isFalse();
  }

  @Test
  void theClientHasTheOtherRoutesToo() throws Exception {
    StrideClient client =
        new StrideClient(StrideClient.Settings.of(service.address()).withApiKey("sesame"));
    assertThat(client.compile(CompileRequest.of(SMALL, "mem2reg")).ir()).contains("ret i32 %x");
    assertThat(client.run(SMALL, "f", List.of(7)).results()).hasToString("[7]");
    assertThat(client.passes()).anyMatch(pass -> pass.name().equals("mem2reg"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "-help", "compare -h", "cc --help"})
  void theHelpNamesEachFlag(String line) {
    assertThat(run("", (Object[]) line.split(" ", -1)).exits(0).out())
        .contains("Usage: stride-opt", "-h, --help", "-V, --version")
        .doesNotContain("${");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--version", "compare -V", "cc -version"})
  void eachCommandPrintsTheVersion(String line) {
    assertThat(run("", (Object[]) line.split(" ", -1)).exits(0).out())
        .matches("stride-opt \\S+\\R");
  }
}
