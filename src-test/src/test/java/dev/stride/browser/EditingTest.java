package dev.stride.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class EditingTest extends PlaygroundFixture {
  @Test
  void theFirstVisitShowsACompiledExampleAndLoadsNothingFromElsewhere() {
    assertThat(input()).contains("define void @clipped_sums");
    browser.awaitText("#timeline", "mem2reg", "−35 ops");
    browser.awaitText("#counters", "7 promoted");
    assertThat(
            (List<?>)
                browser.run(
                    "return performance.getEntriesByType('resource').map((each) => each.name)"))
        .isNotEmpty()
        .allMatch(name -> name.toString().startsWith(address("/")));
  }

  @Test
  void anErrorIsMarkedAndListedAsItIsTypedAndTheListJumpsToIt() throws IOException {
    open("a.ll", "define void @\"😀\"() { ret void }\n", "");
    browser.run(
        "const input = "
            + INPUT
            + "; input.setPosition({lineNumber: 1, column: 24}); input.focus()");
    press("x");
    browser.awaitText("#diagnostics .error", "1:22", "did you mean 'ret'");
    assertThat(
            browser.run("return monaco.editor.getModelMarkers({}).map((each) => each.startColumn)"))
        .isEqualTo(List.of(23L));
    press(Keys.END);
    browser.click("#diagnostics .error");
    press(Keys.ARROW_RIGHT, Keys.DELETE);
    browser.awaitText("#status", "Compiled in");
    assertThat(browser.texts("#diagnostics")).containsExactly("None.");
  }

  @Test
  void optnoneIsIgnoredAndSelectingAPassShowsItsDiff() throws IOException {
    String marked =
        RunningService.SMALL.replace(") {", ") noinline optnone {\n  %unused = add i32 %x, 1");
    open("a.ll", marked, "mem2reg,verify,dce");
    browser.click("#timeline [data-key='2']");
    Browser.await(() -> assertThat(editorTexts("diff")).hasSize(2));
    assertThat(editorTexts("diff").get(0)).contains("%unused").doesNotContain("alloca");
    assertThat(editorTexts("diff").get(1)).contains("ret i32 %x").doesNotContain("%unused");
    browser.find("#view-diff .side-by-side .line-delete");
    press(Keys.ARROW_LEFT);
    browser.awaitText("#view-diff .message", "verify did not change the IR");
    press(Keys.ARROW_LEFT);
    Browser.await(() -> assertThat(editorTexts("diff").get(0)).contains("alloca"));
  }

  @Test
  void aSupersededRequestIsDropped() throws InterruptedException {
    setPipeline("stuck");
    service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1");
    setPipeline("dce");
    service.unstick.release();
    service.awaitMetric("stride_pass_seconds_count{pass=\"stuck\"} 1");
    awaitView();
    assertThat(browser.texts("#timeline b")).containsExactly("Input", "dce", "All passes");
  }

  @Test
  void thePipelineIsBuiltFromTheKeyboard() {
    setPipeline("function(mem2reg)");
    browser.find("#add-pass").sendKeys(Keys.ENTER);
    press("bypasses blocks");
    assertThat(browser.texts("#pass-list b")).containsExactly("simplifycfg");
    press(Keys.ENTER);
    browser.find("[data-key=name-1]").sendKeys(Keys.ENTER);
    press(Keys.chord(Keys.CONTROL, "a"), "3", Keys.TAB);
    press(Keys.SPACE, Keys.ESCAPE);
    browser.find("[data-key=name-1]:focus");
    press(Keys.chord(Keys.SHIFT, Keys.ARROW_LEFT));
    assertThat(pipeline())
        .isEqualTo("simplifycfg<bonus-inst-threshold=3;no-keep-loops>,function(mem2reg)");
    press(Keys.chord(Keys.SHIFT, Keys.TAB));
    press(Keys.SPACE);
    assertThat(pipeline()).isEqualTo("function(mem2reg)");
    press(Keys.SPACE);
    browser.awaitText("#timeline", "simplifycfg");
    browser.find("[data-key=name-1]").sendKeys(Keys.DELETE);
    assertThat(pipeline()).isEqualTo("simplifycfg<bonus-inst-threshold=3;no-keep-loops>");
  }

  @Test
  void theBuilderKeepsWhatAPipelineMeans() {
    Map<String, String> rewritten =
        Map.of(
            "builtin.module( func.func(a{x=1 y=false}, b), c )",
                "builtin.module(func.func(a<x=1;y=false>,b),c)",
            "print<polly-ast><process-unprofitable>,print< da >",
                "print<polly-ast><process-unprofitable>,print<da>",
            "function<eager-inv>(loop(licm)),function()", "function<eager-inv>(loop(licm))",
            "a b", "malformed",
            "f(a", "malformed",
            "a)", "malformed",
            "a<x", "malformed");
    String script =
        "const { parse, print } = await import('./assets/pipeline/syntax.js'); const steps = parse(arguments[0]); return steps ? print(steps) : 'malformed'";
    rewritten.forEach(
        (text, expected) -> assertThat(browser.run(script, text)).as(text).isEqualTo(expected));
  }

  @Test
  void anUnknownPassIsNamed() {
    setPipeline("mem2rag");
    browser.awaitText("#diagnostics .error", "the nearest is 'mem2reg'");
    browser.find(".step.wrong");
  }

  @Test
  void aFileAsWindowsSavesItIsDroppedAndBitcodeIsRefused() {
    String drop =
        """
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(arguments[1])], arguments[0]));
        document.querySelector("#input .view-lines").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        """;
    byte[] saved =
        ("\uFEFF; größe\n" + RunningService.SMALL).strip().replace("\n", "\r\n").getBytes(UTF_8);
    browser.run(
        drop,
        "größe.ll",
        IntStream.range(0, saved.length).mapToObj(at -> (int) saved[at]).toList());
    browser.awaitText("#diagnostics", "3:3", "promoted '%p'");
    browser.run(drop, "a.bc", List.of(0x42, 0x43, 0xC0, 0xDE));
    browser.awaitText("#notice", "a.bc cannot be read as UTF-8", "llvm-dis");
    assertThat(input()).startsWith("; größe");
  }

  @Test
  void theCheckGivesAVerdictOrACounterexample() throws IOException {
    browser.click("#check");
    browser.awaitText(".verdict", "Agreed");
    open("a.ll", "define void @f(ptr %p) {\n  store i32 7, ptr %p\n  ret void\n}\n", "forgetful");
    browser.awaitText(".verdict", "Differs", "forgetful");
    browser.awaitText(".report pre", "\"function\": \"f\"", "\"arguments\"");
  }

  @Test
  void theCheckSaysWhatWasProved() throws IOException {
    open(
        "a.ll", "define i32 @f(i32 %x) {\n  %r = add i32 %x, 0\n  ret i32 %r\n}\n", "instsimplify");
    browser.click("#check");
    browser.awaitText(".verdict", "Agreed and proved");
    browser.awaitText(".report table", "agreed, proved");
  }

  @Test
  void tabLeavesTheEditor() {
    String before = input();
    browser.run(INPUT + ".focus()");
    press(Keys.TAB);
    browser.find("#diagnostic-filter:focus");
    assertThat(input()).isEqualTo(before);
  }

  @Test
  void theThemeIsKeptAndANarrowWindowNeedsNoSidewaysScrolling() {
    browser.click("#theme");
    browser.driver.navigate().refresh();
    assertThat(browser.find("#input .monaco-editor").getCssValue("background-color"))
        .isEqualTo("rgba(21, 24, 33, 1)");
    browser.resize(360, 740);
    Browser.await(
        () ->
            assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(360));
  }

  @Test
  void theContractCanBeBrowsed() {
    browser.driver.get(address("/docs"));
    browser.awaitText(".opblock-summary", "/v1/compile", "/v1/examples");
  }
}
