package dev.stride.service.http;

import dev.stride.api.command.ShellCommand;
import dev.stride.api.launcher.Plan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the shell command, with what it must know of the flags filled in. */
@RestController
final class ShellScript {
  private static final String LAUNCHER = "# The launcher of compilers goes here.\n";

  private final String text;

  ShellScript() throws IOException {
    String launcher = read("launcher.sh").replace("@SOURCE_FILES@", Plan.sourcePattern());
    String script = read("stride-opt.sh").replace(LAUNCHER, launcher);
    for (Map.Entry<String, String> setting : ShellCommand.scriptSettings().entrySet()) {
      script = script.replace(setting.getKey(), setting.getValue());
    }
    this.text = script;
  }

  private static String read(String file) throws IOException {
    return new ClassPathResource("command/" + file).getContentAsString(StandardCharsets.UTF_8);
  }

  @GetMapping("/stride-opt")
  ResponseEntity<String> script() {
    return ResponseEntity.ok()
        .contentType(new MediaType(MediaType.TEXT_PLAIN, StandardCharsets.UTF_8))
        .header("X-Content-Type-Options", "nosniff")
        .body(text);
  }
}
