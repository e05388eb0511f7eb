package dev.stride.service.http;

import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.Option;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import dev.stride.service.work.Workers;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/** {@code POST /v1/compile}. */
@Component
final class CompileServlet extends PostServlet {
  private final PassRegistry passes;

  CompileServlet(
      StrideProperties properties,
      PassRegistry passes,
      Workers workers,
      CompileMeters meters,
      BuildProperties build) {
    super(properties, workers, meters, build);
    this.passes = passes;
  }

  @Override
  ReplyFormat formatOf(HttpServletRequest request) {
    return ReplyFormat.of(request);
  }

  @Override
  Reply answer(HttpServletRequest request, byte[] body, long received, ReplyFormat format) {
    RequestFields fields = new RequestFields(limits);
    RequestForms.read(request, body, fields);
    CompileJob job = fields.toJob(passes, format);
    CompileResult result =
        workers.run(
            budget -> new Compilation(job, budget),
            job.source().bytes().length,
            job.options().contains(Option.VALIDATE),
            received + fields.timeout().toNanos());
    if (result instanceof CompileResult.Success success) {
      return format == ReplyFormat.TEXT
          ? Reply.text(success, job)
          : Reply.json(WireRecords.response(success, version));
    }
    return Reply.of((CompileResult.Failure) result, job, format);
  }
}
