package dev.stride.service.http;

import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.command.ShellCommand;
import dev.stride.campaign.FuzzingRuns;
import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.PassRegistry;
import dev.stride.service.StrideProperties;
import dev.stride.service.work.ResultCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.bind.Binder;
import tools.jackson.databind.json.JsonMapper;

/** Does the work of {@link CommandServlet} on the caller's thread, with no server and no pools. */
public final class CommandRoute implements ShellCommand.Routes {
  private static final int CACHED_COMMAND_LINES = 10_000;

  private final StrideProperties.Limits limits =
      new Binder().bindOrCreate("stride.limits", StrideProperties.Limits.class);
  private final Map<List<String>, ShellCommand.Flags> parsed = new HashMap<>();

  /** Returns the reply to a multipart form, or nothing if the form is refused. */
  public Optional<byte[]> answer(String contentType, byte[] form) {
    ShellFields fields = new ShellFields();
    try {
      new MultipartForm(contentType, form).read(fields);
    } catch (RefusalException refusal) {
      return Optional.empty();
    }
    if (parsed.size() > CACHED_COMMAND_LINES) {
      parsed.clear();
    }
    return Optional.of(
        Content.of(ShellCommand.run(fields.toRequest(), this, parsed).join()).readAll());
  }

  @Override
  public CompletableFuture<CompileResponse> compile(
      byte[] ir, CompileRequest request, boolean usesCache) {
    return decode(
        CompileResponse.class,
        () -> {
          RequestFields fields = new RequestFields(limits);
          fields.setFromJson(JsonMapper.shared().writeValueAsBytes(request));
          fields.set("ir", ir);
          CompileJob job = fields.toJob(PassRegistry.STANDARD, ReplyFormat.JSON);
          CompileResult result =
              FuzzingRuns.run(budget -> new Compilation(job, FuzzingRuns.VALIDATION, budget));
          return Reply.of(new ResultCache.Found(result, false), job, ReplyFormat.JSON, "0");
        });
  }

  @Override
  public CompletableFuture<ComparisonResult> compare(
      byte[] before, byte[] after, String language, Long timeoutMs, boolean distinctMemrefs) {
    return decode(
        ComparisonResult.class,
        () -> {
          ExecutionFields fields = new ExecutionFields(limits, "before", "after");
          fields.put("before", before);
          fields.put("after", after);
          fields.put("language", language);
          CompileJob first = fields.module("before");
          CompileJob second = fields.module("after");
          return CompareServlet.replyTo(
              FuzzingRuns.run(
                  budget -> new CompareTask(first, second, FuzzingRuns.VALIDATION, budget)));
        });
  }

  private static <T> CompletableFuture<T> decode(Class<T> type, Supplier<Reply> route) {
    Reply reply;
    try {
      reply = route.get();
    } catch (RefusalException refusal) {
      reply = refusal.toReply(ReplyFormat.JSON);
    }
    return CompletableFuture.completedFuture(reply)
        .thenApply(each -> CommandServlet.read(each, type));
  }
}
