package dev.stride.service.http;

import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.PassRegistry;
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
import org.springframework.stereotype.Component;

/**
 * {@code POST /v1/compile}. It is a plain servlet because it needs none of Spring MVC's binding,
 * and the dispatcher took a tenth of the time of a small request.
 */
@Component
final class CompileServlet extends HttpServlet {
  private final StrideProperties.Limits limits;
  private final PassRegistry passes;
  private final Workers workers;
  private final CompileMeters meters;
  private final String version;

  CompileServlet(
      StrideProperties properties,
      PassRegistry passes,
      Workers workers,
      CompileMeters meters,
      BuildProperties build) {
    this.limits = properties.limits();
    this.passes = passes;
    this.workers = workers;
    this.meters = meters;
    this.version = String.valueOf(build.getVersion());
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getMethod().equals("POST")) {
      reply(request, ReplyFormat.of(request)).sendTo(response);
    } else {
      response.setHeader(HttpHeaders.ALLOW, "POST");
      response.sendError(HttpStatus.METHOD_NOT_ALLOWED.value());
    }
  }

  private Reply reply(HttpServletRequest request, ReplyFormat format) {
    try {
      return compile(request, format);
    } catch (RefusalException refusal) {
      meters.count(null, CompileMeters.Outcome.INVALID);
      return Reply.of(refusal.toProblem(), format);
    } catch (RejectedExecutionException full) {
      meters.count(null, CompileMeters.Outcome.REJECTED);
      String message = "the queue is full or the service is stopping; try again shortly";
      return Reply.of(new RefusalException(ProblemType.OVERLOADED, message).toProblem(), format);
    }
  }

  private Reply compile(HttpServletRequest request, ReplyFormat format) {
    byte[] body = RequestBodies.read(request, (int) limits.maxBody().toBytes());
    long received = System.nanoTime();
    RequestFields fields = new RequestFields(limits);
    RequestForms.read(request, body, fields);
    CompileJob job = fields.toJob(passes, format);
    CompileResult result = workers.compile(job, received + fields.timeout().toNanos());
    if (result instanceof CompileResult.Success success) {
      return format == ReplyFormat.TEXT ? Reply.text(success, job) : Reply.json(success, version);
    }
    return Reply.of((CompileResult.Failure) result, job, format);
  }
}
