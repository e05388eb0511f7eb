package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The main uses, in the second browser. */
class FirefoxTest extends PlaygroundFixture {
  @Override
  Browser newBrowser() {
    return Browser.firefox();
  }

  @Override
  void visit(String path) {
    browser.replaceTab();
    browser.driver.get(address(path));
    // Firefox's driver gives no log. An event without an exception is a resize observer's notice.
    browser.run(
        """
        window.errors = [];
        addEventListener("error", ({ error }) => error && window.errors.push(String(error)));
        addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
        """);
    awaitView();
  }

  @Override
  List<?> errors() {
    return (List<?>) browser.run("return window.errors ?? []");
  }

  @Test
  void theFirstExampleIsDiffedDrawnAndChecked() {
    browser.click("#timeline [data-key='0']");
    browser.find("#view-diff .line-delete");
    show("control-flow");
    browser.find("#view-control-flow .node");
    browser.click("#check");
    browser.awaitText(".verdict", "Agreed");
  }

  @Test
  void workSurvivesALinkAnExampleAndAReload() throws IOException {
    open("mine.ll", RunningService.SMALL, "mem2reg");
    browser.click("#share");
    Browser.await(() -> assertThat(browser.driver.getCurrentUrl()).contains("#v2."));
    visit(browser.driver.getCurrentUrl().substring(address("").length()));
    browser.click("#examples option[value='1']");
    browser.click("#undo");
    setPipeline("dce");
    browser.driver.navigate().refresh();
    awaitView();
    assertThat(pipeline()).isEqualTo("dce");
    assertThat(input()).isEqualTo(RunningService.SMALL);
  }
}
