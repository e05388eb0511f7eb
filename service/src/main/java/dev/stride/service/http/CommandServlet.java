package dev.stride.service.http;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Problem;
import dev.stride.api.client.ProblemException;
import dev.stride.api.command.ShellCommand;
import dev.stride.service.work.ResultCache;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** {@code POST /v1/command}, which runs {@code stride-opt} for the shell command. */
@Component
final class CommandServlet extends PostServlet {
  /** How many times its size a result takes up as JSON, as a string and as the reply's bytes. */
  private static final int COPIES = 5;

  /** The cache of flags holds this much, and counts every argument as a long one. */
  private static final int CACHED_CHARACTERS = 1 << 20;

  private static final int ARGUMENT_OVERHEAD = 256;

  private static final JsonMapper JSON = JsonMapper.shared();

  private final Compilations compilations;
  private final CompareServlet comparisons;
  private final Map<List<String>, ShellCommand.Flags> parsed =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .<List<String>, ShellCommand.Flags>weigher((arguments, flags) -> weigh(arguments))
          .build()
          .asMap();

  CommandServlet(Backend backend, Compilations compilations, CompareServlet comparisons) {
    super(backend);
    this.compilations = compilations;
    this.comparisons = comparisons;
  }

  /** The reply of a route that the script must see as it is, because it is to try again. */
  private static final class BusyException extends RuntimeException {
    final transient Reply reply;

    BusyException(Reply reply) {
      super(null, null, false, false);
      this.reply = reply;
    }
  }

  @Override
  CompletableFuture<Reply> answer(Exchange exchange) {
    ShellFields fields = new ShellFields();
    RequestForms.read(exchange, fields);
    return ShellCommand.run(fields.toRequest(), new Routes(exchange), parsed)
        .thenApply(
            pieces ->
                new Reply(
                    HttpStatus.OK.value(),
                    MediaType.APPLICATION_OCTET_STREAM_VALUE,
                    Content.of(pieces),
                    Map.of()))
        .exceptionally(
            failure ->
                failure.getCause() instanceof BusyException busy
                    ? busy.reply
                    : backend.replyTo(failure, ReplyFormat.JSON, exchange.caller().client()));
  }

  private static int weigh(List<String> arguments) {
    return arguments.stream().mapToInt(each -> each.length() + ARGUMENT_OVERHEAD).sum();
  }

  private RequestFields fieldsOf(byte[] ir, CompileRequest request) {
    RequestFields fields = new RequestFields(backend.limits);
    fields.setFromJson(JSON.writeValueAsBytes(request));
    fields.set("ir", ir);
    return fields;
  }

  /** Reads a route's reply as a client does. A problem fails the future that this is a stage of. */
  static <T> T read(Reply reply, Class<T> type) {
    byte[] body = reply.content().readAll();
    if (reply.status() != HttpStatus.OK.value()) {
      throw new CompletionException(new ProblemException(JSON.readValue(body, Problem.class)));
    }
    return JSON.readValue(body, type);
  }

  /** Gives the command the same replies that the jar gets over HTTP. */
  private final class Routes implements ShellCommand.Routes {
    private final Exchange exchange;

    Routes(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public CompletableFuture<CompileResponse> compile(
        byte[] ir, CompileRequest request, boolean usesCache) {
      ResultCache.Partition partition =
          usesCache ? Compilations.partitionOf(exchange.request()) : null;
      return decode(
          CompileResponse.class,
          () -> {
            RequestFields fields = fieldsOf(ir, request);
            Compilations.Arrival arrival =
                new Compilations.Arrival(exchange.caller(), ReplyFormat.JSON, partition);
            return compilations.compile(fields, arrival, exchange.workLease());
          });
    }

    @Override
    public CompletableFuture<ComparisonResult> compare(
        byte[] before,
        byte[] after,
        @Nullable String language,
        @Nullable Long timeoutMs,
        boolean distinctMemrefs) {
      ExecutionFields fields = comparisons.newFields();
      fields.put("before", before);
      fields.put("after", after);
      fields.put("language", language);
      fields.put("timeoutMs", timeoutMs);
      fields.put(RequestFields.DISTINCT_MEMREFS, distinctMemrefs);
      return decode(ComparisonResult.class, () -> comparisons.compare(fields, exchange));
    }

    private <T> CompletableFuture<T> decode(
        Class<T> type, Supplier<CompletableFuture<Reply>> route) {
      return CompletableFuture.completedFuture(route)
          .thenCompose(Supplier::get)
          .exceptionally(
              failure -> backend.replyTo(failure, ReplyFormat.JSON, exchange.caller().client()))
          .thenApply(reply -> decode(reply, type));
    }

    private <T> T decode(Reply reply, Class<T> type) {
      if (reply.headers().containsKey(HttpHeaders.RETRY_AFTER)) {
        throw new BusyException(reply);
      }
      // The work is done, so its memory goes to the copies of its result.
      Room.require(
          exchange.workLease(), COPIES * reply.content().sourceBytes(), ProblemType.TOO_LARGE);
      return read(reply, type);
    }
  }
}
