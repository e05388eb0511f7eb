package dev.stride.service.http;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * A route that takes a body and hands work to a pool. These are plain servlets because they need
 * none of Spring MVC's binding, and the dispatcher took a tenth of the time of a small request.
 */
abstract class PostServlet extends HttpServlet {
  final Backend backend;

  PostServlet(Backend backend) {
    this.backend = backend;
  }

  /** Starts the work. The request may be used only until this returns. */
  abstract CompletableFuture<? extends Sendable> answer(Exchange exchange);

  ReplyFormat formatOf(HttpServletRequest request) {
    return ReplyFormat.JSON;
  }

  @Override
  protected final void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getMethod().equals("POST")) {
      new Call(this, request, response).begin();
    } else {
      response.setHeader(HttpHeaders.ALLOW, "POST");
      response.sendError(HttpStatus.METHOD_NOT_ALLOWED.value());
    }
  }
}
