package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class CompareTest extends PlaygroundFixture {
  private void compareWith(String kind) {
    show("compare");
    browser.click("#second-kind option[value=" + kind + "]");
  }

  @Test
  void twoPipelinesShowWhereTheyPartAndGoIntoALink() throws IOException {
    String ir = RunningService.SMALL.replace(") {", ") {\n  %unused = add i32 %x, 1");
    open("a.ll", ir, "mem2reg,dce");
    compareWith("pipeline");
    browser.find("#second-passes").sendKeys("mem2reg,verify");
    browser.awaitText("#parting", "stage 2, where the first runs dce and the second verify");
    visit(copyWith("#share").substring(address("").length()));
    browser.awaitText("#parting", "stage 2");
    assertThat(editorTexts("compare").get(0)).doesNotContain("%unused");
    assertThat(editorTexts("compare").get(1)).contains("%unused").doesNotContain("alloca");
    browser.find("#second-passes").sendKeys(",dce");
    browser.awaitText("#view-compare .message", "Both give the same IR.");
    browser.find("#second-passes").sendKeys("e");
    browser.awaitText("#view-compare .message", "The second pipeline", "'dcee'");
  }

  @Test
  void twoModulesThatDifferShowTheExactInputAndBothResults() throws IOException {
    String rare =
        """
        define i32 @f(i64 %x) {
          %hit = icmp eq i64 %x, 1234567890123456789
          %r = select i1 %hit, i32 7, i32 0
          ret i32 %r
        }
        """;
    open("a.ll", rare, "");
    compareWith("module");
    browser.find("#second-module").sendKeys("\ndefine x");
    browser.awaitText("#view-compare .message", "The second module, line 2");
    browser
        .find("#second-file")
        .sendKeys(Files.writeString(folder.resolve("b.ll"), rare.replace("7,", "8,")).toString());
    Browser.await(() -> assertThat(editorTexts("compare")).anyMatch(text -> text.contains("8,")));
    browser.click("#check");
    browser.awaitText(".verdict", "Differs");
    browser.awaitText(".report .given", "@f(1234567890123456789)");
    assertThat(browser.texts(".outcomes .bad > *")).containsExactly("Result", "7", "8");
  }
}
