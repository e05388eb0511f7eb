package dev.stride.service.http;

import dev.stride.api.PassDescription;
import dev.stride.core.driver.PassRegistry;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The routes that describe the service. Each has one form, whatever the client says it accepts. */
@RestController
final class CatalogController {
  private final List<PassDescription> passes;

  CatalogController(PassRegistry registry) {
    this.passes = registry.all().stream().map(WireRecords::description).toList();
  }

  @GetMapping("/v1/passes")
  ResponseEntity<List<PassDescription>> passes() {
    return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(passes);
  }

  /** It is there if the service was packaged, and not only compiled. */
  @GetMapping("/stride-opt.jar")
  ResponseEntity<Resource> command() {
    Resource jar = new ClassPathResource("stride-opt.jar");
    if (!jar.exists()) {
      throw new org.springframework.web.server.ResponseStatusException(HttpStatus.NOT_FOUND);
    }
    return ResponseEntity.ok().contentType(new MediaType("application", "java-archive")).body(jar);
  }

  @GetMapping("/openapi.yaml")
  ResponseEntity<Resource> contract() {
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_YAML)
        .body(new ClassPathResource("openapi.yaml"));
  }
}
