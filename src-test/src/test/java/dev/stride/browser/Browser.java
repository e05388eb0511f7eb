package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Programs;
import java.io.File;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser, which resolves no name, so it can reach nothing but the loopback address. */
final class Browser implements AutoCloseable {
  final RemoteWebDriver driver;

  private Browser(RemoteWebDriver driver) {
    this.driver = driver;
  }

  static Browser firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(Programs.require("firefox-esr"))
            .addArguments("--headless", "--width=1440", "--height=900")
            .addPreference("network.dns.disabled", true);
    File executable = Programs.require("geckodriver").toFile();
    return new Browser(
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(executable).build(), options));
  }

  static Browser chromium() {
    ChromeOptions options = new ChromeOptions();
    options.setBinary(Programs.require("chromium").toFile());
    options.addArguments(
        "--headless=new",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.SEVERE);
    options.setCapability("goog:loggingPrefs", logs);
    File executable = Programs.require("chromedriver").toFile();
    return new Browser(
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(executable).build(), options));
  }

  /** Only Chromium has this, and so the commands and the log that go through it. */
  ChromeDriver devTools() {
    return (ChromeDriver) driver;
  }

  void command(String name, Map<String, Object> parameters) {
    devTools().executeCdpCommand(name, parameters);
  }

  void replaceTab() {
    String old = driver.getWindowHandle();
    String fresh =
        driver.switchTo().newWindow(org.openqa.selenium.WindowType.TAB).getWindowHandle();
    driver.switchTo().window(old).close();
    driver.switchTo().window(fresh);
  }

  void resize(int width, int height) {
    command(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Runs the body of an asynchronous function. */
  Object run(String script, Object... arguments) {
    return driver.executeScript("return (async () => {" + script + "})()", arguments);
  }

  WebElement find(String selector) {
    // A second search could come after the page has changed again.
    List<WebElement> found = new ArrayList<>();
    await(
        () -> {
          found.addAll(driver.findElements(By.cssSelector(selector)));
          assertThat(found).as(selector).isNotEmpty();
        });
    return found.get(0);
  }

  void click(String selector) {
    await(() -> find(selector).click());
  }

  List<String> texts(String selector) {
    Object found =
        run(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)",
            selector);
    return ((List<?>) found).stream().map(text -> text.toString().replace('\u00a0', ' ')).toList();
  }

  void awaitText(String selector, String... parts) {
    await(() -> assertThat(String.join("\n", texts(selector))).as(selector).contains(parts));
  }

  /** Repeats a check until it passes. The limit only keeps a failure from hanging. */
  static void await(Runnable check) {
    Instant limit = Instant.now().plusSeconds(40);
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError | StaleElementReferenceException notYet) {
        if (Instant.now().isAfter(limit)) {
          throw notYet;
        }
        java.util.concurrent.locks.LockSupport.parkNanos(40_000_000);
      }
    }
  }

  /**
   * Uncaught errors, missing files and breaches of the policy since the last call. Refusals by the
   * API are none.
   */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches("\\S*/v1/\\S* - Failed to load resource.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
