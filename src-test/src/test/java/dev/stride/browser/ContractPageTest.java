package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContractPageTest extends PlaygroundFixture {
  @Test
  void aSlashAtTheEndLeadsToThePage() {
    browser.driver.get(address("/docs/"));
    browser.awaitText(".opblock-summary", "/v1/compile");
  }

  @Test
  void everyRouteAnswersAsPrefilledInEachBodyForm() {
    browser.driver.get(address("/docs"));
    browser.find(".opblock");
    // The route of the jar is left out, because only a packaged service has that file.
    String blocks = ".opblock:not(#operations-default-getCommand)";
    String script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.id)";
    List<?> routes = (List<?>) browser.run(script, blocks);
    List<String> bodies = new ArrayList<>();
    for (Object id : routes) {
      String route = "#" + id + " ";
      activate(route + ".opblock-summary-control");
      activate(route + ".try-out__btn");
      execute(route, "the first form");
      String options = route + ".body-param-content-type option";
      List<String> types = browser.texts(options);
      bodies.addAll(types);
      // Going backwards ends on the first form again, after the query has been filled in.
      for (int index = types.size(); types.size() > 1 && index > 0; index--) {
        browser.click(options + ":nth-child(" + index + ")");
        execute(route, types.get(index - 1));
      }
      activate(route + ".opblock-summary-control");
    }
    assertThat(routes).hasSizeGreaterThanOrEqualTo(15);
    assertThat(bodies).hasSizeGreaterThanOrEqualTo(12);
  }

  private void activate(String selector) {
    browser.run("arguments[0].click()", browser.find(selector));
  }

  private void execute(String route, String form) {
    String reply = route + ".live-responses-table .response";
    activate(route + ".execute");
    String status = browser.find(reply + " .response-col_status").getText();
    assertThat(status).as("%s with %s: %s", route, form, browser.texts(reply)).isEqualTo("200");
    activate(route + ".btn-clear");
    Browser.await(() -> assertThat(browser.texts(reply)).isEmpty());
  }
}
