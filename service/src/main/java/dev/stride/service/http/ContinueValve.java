package dev.stride.service.http;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ContinueResponseTiming;

/**
 * Lets a route answer {@code Expect: 100-continue} once it has accepted the headers. Tomcat does
 * that at the first blocking read, and an upload makes none, so curl would wait a second before it
 * sends.
 */
final class ContinueValve extends ValveBase {
  private static final String RESPONSE = ContinueValve.class.getName();

  ContinueValve() {
    super(true);
  }

  /** Does nothing if the client has not asked. */
  static void inviteBody(HttpServletRequest request) throws IOException {
    if (request.getAttribute(RESPONSE) instanceof Response response) {
      response.sendAcknowledgement(ContinueResponseTiming.ALWAYS);
    }
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    if (request.getCoyoteRequest().hasExpectation()) {
      request.setAttribute(RESPONSE, response);
    }
    getNext().invoke(request, response);
  }
}
