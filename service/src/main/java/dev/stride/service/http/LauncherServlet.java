package dev.stride.service.http;

import dev.stride.api.launcher.Plan;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** {@code POST /v1/command/cc}, which reads a compiler's command line for the shell command. */
@Component
final class LauncherServlet extends PostServlet {
  LauncherServlet(Backend backend) {
    super(backend);
  }

  @Override
  CompletableFuture<Reply> answer(Exchange exchange) {
    ShellFields fields = new ShellFields();
    RequestForms.read(exchange, fields);
    String plan = Plan.of(fields.toRequest().arguments()).toText();
    return CompletableFuture.completedFuture(
        new Reply(
            HttpStatus.OK.value(),
            MediaType.TEXT_PLAIN_VALUE,
            Content.of(plan.getBytes(StandardCharsets.US_ASCII)),
            Map.of()));
  }
}
