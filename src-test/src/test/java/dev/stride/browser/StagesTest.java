package dev.stride.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** What is shown and copied belongs to the selected stage and to the present input. */
class StagesTest extends PlaygroundFixture {
  private static final String UNUSED =
      RunningService.SMALL.replace(") {", ") {\n  %unused = add i32 %x, 1");

  private void select(int stage) {
    browser.click("#timeline [data-key='" + stage + "']");
    awaitView();
  }

  @Test
  void theCommandTheDownloadAndTheListingFollowTheStage() throws IOException {
    open("a.ll", UNUSED, "print<loops>,mem2reg,print<domtree>,dce");
    assertThat(copyWith("#curl")).contains("passes=mem2reg,dce&");
    select(1);
    assertThat(copyWith("#curl")).contains("passes=mem2reg&");
    browser.awaitText("#toast", "the IR after mem2reg");
    browser.command(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
    browser.click("#download");
    Browser.await(
        () ->
            assertThat(folder.resolve("a.after-2.ll"))
                .content(UTF_8)
                .contains("%unused")
                .doesNotContain("alloca"));
    select(2);
    assertThat(editorTexts("output").get(0)).contains("DominatorTree").doesNotContain("Loop info");
    assertThat(copyWith("#curl")).contains("passes=mem2reg,print<domtree>&");
  }

  @Test
  void aDoubleClickRemovesOnePassAndTheSelectionStaysOnItsPass() throws IOException {
    open("a.ll", UNUSED, "dce,dce,mem2reg,verify");
    select(2);
    new Actions(browser.driver).doubleClick(browser.find(".step .remove")).perform();
    Browser.await(() -> assertThat(browser.texts("#timeline b")).hasSize(5));
    assertThat(pipeline()).isEqualTo("dce,mem2reg,verify");
    assertThat(browser.texts(".stage[aria-pressed=true] b")).containsExactly("mem2reg");
  }

  @Test
  void aClickAfterEditingANumberCounts() {
    setPipeline("mem2reg,simplifycfg");
    browser.click("[data-key=name-1]");
    press(Keys.chord(Keys.CONTROL, "a"), "3");
    browser.find("[data-key=on-0]").click();
    assertThat(pipeline()).isEqualTo("simplifycfg<bonus-inst-threshold=3>");
  }

  @Test
  void theDiffGoesToTheFirstChangeAndOnToTheNext() throws IOException {
    String filler = "  call void @g()\n".repeat(200);
    String body = filler + "  %a = add i32 1, 1\n" + filler + "  %b = add i32 2, 2\n" + filler;
    open("a.ll", "declare void @g()\ndefine void @f() {\n" + body + "  ret void\n}\n", "dce");
    select(0);
    browser.awaitText("#view-diff .original .view-line", "%a = add");
    browser.click("#view-diff .next");
    browser.awaitText("#view-diff .original .view-line", "%b = add");
    browser.click("#view-diff .previous");
    browser.awaitText("#view-diff .original .view-line", "%a = add");
  }

  @Test
  void theDiffOffersToTakeAKeyAndRecoversFromAnOutage() throws IOException {
    show("ir");
    open("a.ll", UNUSED, "dce");
    browser.run(
        """
        const send = fetch;
        window.refusal = 401;
        window.fetch = async (...request) => refusal ? new Response("", { status: refusal }) : send(...request);
        """);
    show("diff");
    browser.awaitText("#view-diff .message button", "Enter a key");
    browser.run("refusal = 502");
    show("ir");
    show("diff");
    browser.awaitText("#view-diff .message", "cannot be reached");
    browser.run("refusal = 0");
    Browser.await(() -> assertThat(browser.texts("#view-diff .message")).containsExactly(""));
    assertThat(editorTexts("diff").get(0)).contains("%unused");
  }

  @Test
  void theCheckSaysWhenNothingRanAndDropsAnOldVerdict() throws IOException {
    String ir =
        """
        define <4 x float> @f(<4 x float> %x) {
          %unused = add i32 1, 1
          %r = call <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> %x)
          ret <4 x float> %r
        }
        """;
    open("a.ll", ir, "dce");
    show("check");
    browser.awaitText(".verdict", "Nothing could be compared");
    browser.run(INPUT + ".focus()");
    press("x");
    browser.awaitText("#view-check .message", "was not compiled");
    assertThat(browser.texts(".verdict")).isEmpty();
  }

  @Test
  void aFilterHidesNoErrorAndATypoDoesNotChangeTheLanguage() throws IOException {
    browser.find("#diagnostic-filter").sendKeys("nothing has this");
    browser.awaitText("#diagnostics", "The filter hides");
    open("a.ll", "defne i32 @f() {\n  ret i32 0\n}\n", "");
    browser.awaitText("#diagnostics .error", "did you mean 'define'");
    assertThat(browser.texts("#language")).containsExactly("llvm");
    setPipeline("cse");
    browser.awaitText("#diagnostics .error", "does not apply to the language 'llvm'");
  }

  @Test
  void aFirstVisitInANarrowWindowShowsTheHeader() {
    browser.resize(800, 600);
    browser.driver.navigate().refresh();
    awaitView();
    browser.run("document.getElementById('tab-control-flow').click()");
    browser.find("#view-control-flow .node");
    assertThat(browser.run("return scrollY")).isEqualTo(0L);
  }
}
