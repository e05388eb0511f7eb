package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Nothing that the user has written is lost. */
class KeptWorkTest extends PlaygroundFixture {
  private static final String MINE = "; mine\n" + RunningService.SMALL;

  private void writeMyOwn() throws IOException {
    open("mine.ll", MINE, "mem2reg,dce");
    browser.click("[data-key=on-1]");
    show("ir");
  }

  private void awaitMyOwn() {
    Browser.await(() -> assertThat(input()).isEqualTo(MINE));
    assertThat(pipeline()).isEqualTo("mem2reg");
    assertThat(browser.texts(".step.off .name")).containsExactly("dce");
    assertThat(browser.texts("#file-name")).containsExactly("mine.ll");
    browser.find("#tab-ir[aria-selected=true]");
  }

  private void reload() {
    browser.driver.navigate().refresh();
    awaitView();
  }

  @Test
  void undoBringsBackWhatExamplesReplacedEvenAfterAReload() throws IOException {
    assertThat(browser.find("#undo").isDisplayed()).isFalse();
    writeMyOwn();
    browser.click("#examples option[value='1']");
    browser.click("#examples option[value='2']");
    browser.awaitText("#undo", "mine.ll");
    awaitView();
    reload();
    browser.click("#undo");
    awaitMyOwn();
  }

  @Test
  void undoBringsBackWhatALongFileReplacedAndKeepsThatFile() throws IOException {
    writeMyOwn();
    String text = "; filler\n".repeat(40_000);
    browser.find("#file").sendKeys(Files.writeString(folder.resolve("long.ll"), text).toString());
    browser.awaitText("#file-name", "long.ll");
    browser.click("#undo");
    awaitMyOwn();
    // The first example, with the pipeline that was typed over it, lies between the two.
    browser.click("#undo");
    browser.click("#undo");
    assertThat(input()).isEqualTo(text);
  }

  @Test
  void backLeavesALinkAndADamagedLinkReplacesNothing() throws IOException {
    String link = copyWith("#share");
    writeMyOwn();
    browser.driver.get(link);
    browser.awaitText("#file-name", "clipped-sums.ll");
    browser.driver.navigate().back();
    awaitMyOwn();
    browser.driver.get(address("/?fresh#v1.damaged"));
    browser.awaitText("#notice", "damaged");
    awaitView();
    awaitMyOwn();
  }

  @Test
  void aReloadKeepsTheLastKeyAndTheViewChosenAfterALink() throws IOException {
    writeMyOwn();
    visit(copyWith("#share").substring(address("").length()));
    show("diff");
    reload();
    browser.find("#tab-diff[aria-selected=true]");
    browser.run(
        INPUT + ".trigger('keyboard', 'type', {text: ';!'}); window.old = true; location.reload()");
    Browser.await(() -> assertThat(browser.run("return window.old")).isNull());
    awaitView();
    assertThat(input()).isEqualTo(";!" + MINE);
  }

  @Test
  void aLinkHoldsTheChosenFunction() throws IOException {
    open("two.ll", "define void @a() {\n ret void\n}\ndefine void @b() {\n ret void\n}\n", "");
    show("control-flow");
    browser.click("#view-control-flow option[value='@b']");
    visit(copyWith("#share").substring(address("").length()));
    assertThat(browser.find("#view-control-flow [aria-label=Function]").getDomProperty("value"))
        .isEqualTo("@b");
  }

  @Test
  void pastingOverAnExampleDropsItsNameAndNoteButAnEditDoesNot() {
    browser.run(INPUT + ".focus()");
    press(";");
    assertThat(browser.find("#note").isDisplayed()).isTrue();
    press(Keys.chord(Keys.CONTROL, "a"), ";");
    browser.awaitText("#file-name", "input");
    assertThat(browser.find("#note").isDisplayed()).isFalse();
  }
}
