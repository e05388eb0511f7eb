package dev.stride.service.http;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.concurrent.Executor;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.coyote.ActionCode;
import org.apache.coyote.ContinueResponseTiming;

/**
 * What Tomcat can do for a request's connection, and the servlet API has no words for. It must not
 * be used once the request has ended, since Tomcat reuses its objects.
 */
record Connection(Request request, Response response) {
  static final String ATTRIBUTE = Connection.class.getName();

  static Connection of(HttpServletRequest request) {
    return (Connection) requireNonNull(request.getAttribute(ATTRIBUTE));
  }

  /** The web server's own threads. */
  Executor executor() {
    return request.getConnector().getProtocolHandler().getExecutor();
  }

  /** Whether the client sends its body only after {@link #inviteBody}. */
  boolean awaitsInvitation() {
    return request.getCoyoteRequest().hasExpectation();
  }

  /**
   * Answers {@code Expect: 100-continue}, if the client has asked. Tomcat does that at the first
   * blocking read, and an upload makes none, so curl would wait a second before it sends.
   */
  void inviteBody() throws IOException {
    if (awaitsInvitation()) {
      response.sendAcknowledgement(ContinueResponseTiming.ALWAYS);
    }
  }

  /**
   * Whether the client has closed its side. The body must have been read. Tomcat does not watch the
   * socket from then on, but it reports the end of the stream as a byte that can be read and never
   * gets into its buffer. The bytes of a further request do get there.
   */
  boolean hasHungUp() {
    return available(true) > 0 && available(false) == 0 && available(true) > 0;
  }

  private int available(boolean readsTheSocket) {
    request.getCoyoteRequest().action(ActionCode.AVAILABLE, readsTheSocket);
    return request.getCoyoteRequest().getAvailable();
  }

  /** Closes it without ending the reply, so that no client takes a part for the whole. */
  void abort() {
    response
        .getCoyoteResponse()
        .action(ActionCode.CLOSE_NOW, new IOException("the reply is given up"));
  }
}
