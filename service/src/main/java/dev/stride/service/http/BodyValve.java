package dev.stride.service.http;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.apache.coyote.ContinueResponseTiming;

/** Does two things for a request's body that the servlet API has no words for. */
final class BodyValve extends ValveBase {
  private static final String RESPONSE = BodyValve.class.getName();

  BodyValve() {
    super(true);
  }

  /**
   * Answers {@code Expect: 100-continue}, if the client has asked. Tomcat does that at the first
   * blocking read, and an upload makes none, so curl would wait a second before it sends.
   */
  static void inviteBody(HttpServletRequest request) throws IOException {
    if (request.getAttribute(RESPONSE) instanceof Response response) {
      response.sendAcknowledgement(ContinueResponseTiming.ALWAYS);
    }
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    if (request.getCoyoteRequest().hasExpectation()) {
      request.setAttribute(RESPONSE, response);
    } else if (request.getContentLengthLong() > 0) {
      // Many clients send the body just after the headers. If a read that cannot block gets all of
      // it, the route needs no asynchronous upload.
      request.getCoyoteRequest().action(ActionCode.AVAILABLE, true);
    }
    getNext().invoke(request, response);
  }
}
