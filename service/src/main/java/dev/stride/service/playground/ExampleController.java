package dev.stride.service.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Example;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** {@code GET /v1/examples}, from the resources under {@code examples}. */
@RestController
final class ExampleController {
  /** An entry of {@code index.yaml}. */
  record Entry(String file, String title, String description, String passes, String view) {
    Example load() {
      return new Example(title, description, file, passes, view, read(file));
    }
  }

  private final List<Example> examples =
      Arrays.stream(new YAMLMapper().readValue(read("index.yaml"), Entry[].class))
          .map(Entry::load)
          .toList();

  private static String read(String file) {
    try {
      return new ClassPathResource("examples/" + file).getContentAsString(UTF_8);
    } catch (IOException missing) {
      throw new UncheckedIOException(missing);
    }
  }

  @GetMapping("/v1/examples")
  ResponseEntity<List<Example>> examples() {
    return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(examples);
  }
}
