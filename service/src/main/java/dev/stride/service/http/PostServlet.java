package dev.stride.service.http;

import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import dev.stride.service.work.Workers;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import org.springframework.boot.info.BuildProperties;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * A route that takes a body and hands work to a pool. These are plain servlets because they need
 * none of Spring MVC's binding, and the dispatcher took a tenth of the time of a small request.
 */
abstract class PostServlet extends HttpServlet {
  final StrideProperties.Limits limits;
  final Workers workers;
  final String version;
  private final CompileMeters meters;

  PostServlet(
      StrideProperties properties, Workers workers, CompileMeters meters, BuildProperties build) {
    this.limits = properties.limits();
    this.workers = workers;
    this.meters = meters;
    this.version = String.valueOf(build.getVersion());
  }

  /** {@code received} is when the body had been read, on the scale of {@link System#nanoTime}. */
  abstract Reply answer(HttpServletRequest request, byte[] body, long received, ReplyFormat format);

  ReplyFormat formatOf(HttpServletRequest request) {
    return ReplyFormat.JSON;
  }

  @Override
  protected final void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getMethod().equals("POST")) {
      reply(request, formatOf(request)).sendTo(response);
    } else {
      response.setHeader(HttpHeaders.ALLOW, "POST");
      response.sendError(HttpStatus.METHOD_NOT_ALLOWED.value());
    }
  }

  private Reply reply(HttpServletRequest request, ReplyFormat format) {
    try {
      byte[] body = RequestBodies.read(request, (int) limits.maxBody().toBytes());
      return answer(request, body, System.nanoTime(), format);
    } catch (RefusalException refusal) {
      meters.count(null, CompileMeters.Outcome.INVALID);
      return Reply.of(refusal.toProblem(), format);
    } catch (RejectedExecutionException full) {
      meters.count(null, CompileMeters.Outcome.REJECTED);
      String message = "the queue is full or the service is stopping; try again shortly";
      return Reply.of(new RefusalException(ProblemType.OVERLOADED, message).toProblem(), format);
    }
  }
}
