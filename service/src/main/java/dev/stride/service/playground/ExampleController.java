package dev.stride.service.playground;

import dev.stride.api.Example;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** {@code GET /v1/examples}. */
@RestController
final class ExampleController {

  private final List<Example> examples = Examples.all();

  @GetMapping("/v1/examples")
  ResponseEntity<List<Example>> examples() {
    return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(examples);
  }
}
