package dev.stride.service.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The playground and the browser of the API. */
@RestController
final class PageController {
  /**
   * Scripts come from our own files alone, and nothing is fetched from elsewhere. Monaco and
   * Swagger UI need inline styles and images.
   */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self'; "
          + "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; "
          + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  @GetMapping("/")
  ResponseEntity<Resource> playground() {
    return page("index.html");
  }

  @GetMapping("/docs")
  ResponseEntity<Resource> docs() {
    return page("docs.html");
  }

  /** The page's links are relative, and so is this one, which keeps a proxy's prefix. */
  @GetMapping("/docs/")
  ResponseEntity<Void> docsWithSlash() {
    return ResponseEntity.status(HttpStatus.MOVED_PERMANENTLY)
        .location(URI.create("../docs"))
        .build();
  }

  private static ResponseEntity<Resource> page(String file) {
    return ResponseEntity.ok()
        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
        .cacheControl(CacheControl.noCache())
        .header("Content-Security-Policy", POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .body(new ClassPathResource("web/" + file));
  }
}
