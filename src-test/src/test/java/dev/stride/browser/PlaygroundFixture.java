package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/**
 * A service and a browser for one class of tests. Each test gets a new page, and must leave no
 * error in its console.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PlaygroundFixture {
  static final String INPUT =
      "monaco.editor.getEditors().find((each) => each.getContainerDomNode().id === 'input')";

  Browser browser;
  RunningService service;
  @TempDir Path folder;

  String[] settings() {
    return new String[0];
  }

  Browser newBrowser() {
    return Browser.chromium();
  }

  List<?> errors() {
    return browser.errors();
  }

  @BeforeAll
  void start() {
    browser = newBrowser();
    service = new RunningService(settings());
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
      service.close();
    }
  }

  @BeforeEach
  void visitFirst() {

    visit("/");
  }

  @AfterEach
  void consoleIsClean() {
    assertThat(errors()).isEmpty();
  }

  String address(String path) {
    return "http://127.0.0.1:" + service.port() + path;
  }

  /** As somebody who has never been there. */
  void visit(String path) {
    browser.replaceTab();
    browser.command(
        "Storage.clearDataForOrigin",
        Map.of("origin", address(""), "storageTypes", "local_storage"));
    browser.command(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    browser.command("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    browser.resize(1440, 900);
    browser.driver.get(address(path));
    awaitView();
  }

  void awaitView() {
    browser.find("body:not([data-state=busy]) .view:not([hidden])[aria-busy=false]");
  }

  void open(String name, String ir, String passes) throws IOException {
    setPipeline(passes);
    browser.find("#file").sendKeys(Files.writeString(folder.resolve(name), ir).toString());
    browser.awaitText("#file-name", name);
    awaitView();
  }

  void setPipeline(String passes) {
    browser.find("#pipeline-text").sendKeys(Keys.chord(Keys.CONTROL, "a"));
    // Firefox holds a modifier down until the end of the call.
    browser.find("#pipeline-text").sendKeys(Keys.DELETE, passes);
  }

  String pipeline() {
    return browser.find("#pipeline-text").getDomProperty("value");
  }

  void chooseExample(String title) {
    browser.find("#examples").findElement(By.xpath("option[. = '" + title + "']")).click();
    awaitView();
  }

  void show(String view) {
    browser.click("#tab-" + view);
    awaitView();
  }

  void press(CharSequence... keys) {
    browser.driver.switchTo().activeElement().sendKeys(keys);
  }

  String input() {
    return (String) browser.run("return " + INPUT + ".getValue()");
  }

  /** The whole texts of a view's editors, of which the page holds only what is in sight. */
  List<String> editorTexts(String view) {
    Object texts =
        browser.run(
            "return monaco.editor.getEditors().filter((each) => each.getContainerDomNode().closest(arguments[0])).map((each) => each.getValue())",
            "#view-" + view);
    return ((List<?>) texts).stream().map(Object::toString).toList();
  }

  /** Moves the pointer onto the first place of the input that has a text. */
  void hoverOver(String text) {
    List<?> point =
        (List<?>)
            browser.run(
                """
                const input = %s;
                const place = input.getModel().getPositionAt(input.getValue().indexOf(arguments[0]) + 1);
                input.revealPositionInCenter(place, 1);
                input.render(true);
                const { left, top } = input.getScrolledVisiblePosition(place);
                const frame = input.getDomNode().getBoundingClientRect();
                return [Math.round(frame.left + left + 2), Math.round(frame.top + top + 8)];
                """
                    .formatted(INPUT),
                text);
    new Actions(browser.driver)
        .moveToLocation(1, 1)
        .moveToLocation(((Number) point.get(0)).intValue(), ((Number) point.get(1)).intValue())
        .perform();
  }

  String copyWith(String button) {
    browser.run(
        "await navigator.clipboard.writeText(''); document.getElementById('toast').replaceChildren()");
    browser.click(button);
    browser.awaitText("#toast", "copied");
    return (String) browser.run("return navigator.clipboard.readText()");
  }
}
