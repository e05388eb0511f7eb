package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;

/** What the page says when the service does not give a result. */
class TroubleTest extends PlaygroundFixture {
  @Override
  String[] settings() {
    // A cached result would pass a full queue.
    return new String[] {
      "stride.memory.cache=0",
      "stride.pools.interactive-threads=1",
      "stride.pools.interactive-queue=1"
    };
  }

  private void awaitRecovery() {
    browser.awaitText("#status", "Compiled in");
    assertThat(browser.texts("#notice p")).isEmpty();
  }

  @Test
  void aTimeoutNamesThePassAndOffersMoreTime() {
    browser.click("#settings-button");
    browser.find("#timeout").sendKeys("300", Keys.ENTER, Keys.ESCAPE);
    setPipeline("endless");
    browser.awaitText("#notice", "It took too long", "'endless'");
    browser.click("#notice button");
    browser.find("#timeout:focus");
  }

  @Test
  void overloadIsWaitedOut() throws InterruptedException {
    service.occupy("passes=stuck&timeoutMs=60000");
    service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1");
    service.occupy("passes=verify&timeoutMs=60000");
    service.awaitMetric("stride_queue_size{pool=\"interactive\"} 1");
    setPipeline("dce");
    browser.awaitText("#notice", "The service is busy. Trying again in 1 s.");
    service.unstick.release();
    awaitRecovery();
  }

  @Test
  void aLostConnectionIsWaitedOut() {
    browser.devTools().setNetworkConditions(new ChromiumNetworkConditions().setOffline(true));
    try {
      setPipeline("dce");
      browser.awaitText("#notice", "The service cannot be reached.");
    } finally {
      browser.devTools().deleteNetworkConditions();
    }
    awaitRecovery();
  }

  @Test
  void aKeyIsAskedForAndStaysOutOfLinksAndCommands() {
    browser.run(
        """
        const send = fetch;
        window.fetch = async (route, request) =>
          request.headers.Authorization === "Bearer sesame" ? send(route, request) : new Response("", { status: 401 });
        """);
    setPipeline("dce");
    browser.awaitText("#notice", "This service needs an API key.");
    browser.click("#notice button");
    press("wrong", Keys.ENTER);
    browser.awaitText("#notice", "does not accept this API key");
    press(Keys.chord(Keys.CONTROL, "a"), "sesame", Keys.ENTER, Keys.ESCAPE);
    awaitRecovery();
    assertThat(copyWith("#curl")).contains("$STRIDE_API_KEY").doesNotContain("sesame");
    browser.awaitText("#toast", "Set STRIDE_API_KEY");
  }
}
