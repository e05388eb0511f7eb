package dev.stride.service.http;

import dev.stride.service.gate.ApiKeys;
import dev.stride.service.gate.RequestLog;
import dev.stride.service.work.MemoryPool;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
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

  abstract Sendable answer(Exchange exchange);

  ReplyFormat formatOf(HttpServletRequest request) {
    return ReplyFormat.JSON;
  }

  @Override
  protected final void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getMethod().equals("POST")) {
      new Call(request, response).begin();
    } else {
      response.setHeader(HttpHeaders.ALLOW, "POST");
      response.sendError(HttpStatus.METHOD_NOT_ALLOWED.value());
    }
  }

  /** One request, from its headers to its reply. */
  private final class Call implements Upload.Receiver {
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final ReplyFormat format;
    private final MemoryPool.Lease bodyLease = backend.memory.lease();
    private final MemoryPool.Lease workLease = backend.memory.lease();

    Call(HttpServletRequest request, HttpServletResponse response) {
      this.request = request;
      this.response = response;
      this.format = formatOf(request);
    }

    void begin() {
      try {
        backend.requireWithinRate(ApiKeys.clientOf(request));
        Body body = Body.of(request, (int) backend.limits.maxBody().toBytes(), bodyLease);
        long length = request.getContentLengthLong();
        if (length >= 0 && request.getInputStream().available() >= length) {
          body.readAll(request.getInputStream());
          arrived(body);
        } else {
          BodyValve.inviteBody(request);
          Upload.start(request, body, backend.limits.uploadTimeout(), this);
        }
      } catch (RefusalException refusal) {
        failed(refusal);
      } catch (IOException broken) {
        failed(RefusalException.badRequest("the body ended early"));
      }
    }

    @Override
    @SuppressWarnings("try") // The mark is only there to be closed.
    public void arrived(Body body) {
      Sendable reply;
      try (var mark = RequestLog.marking(RequestLog.idOf(request))) {
        reply = attempt(body);
      }
      send(reply);
    }

    private Sendable attempt(Body body) {
      try {
        return answer(
            new Exchange(request, body.finish(), System.nanoTime(), format, bodyLease, workLease));
      } catch (RuntimeException | OutOfMemoryError failure) {
        return backend.replyTo(failure, format);
      }
    }

    @Override
    public void failed(RefusalException refusal) {
      send(backend.replyTo(refusal, format));
    }

    private void send(Sendable reply) {
      try (bodyLease;
          workLease) {
        reply.sendTo(response);
      } catch (IOException gone) {
        // The client has left, and there is nobody else to tell.
      }
    }
  }
}
