package dev.stride.service.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Example;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The resources under {@code examples}. */
public final class Examples {
  /** An entry of {@code index.yaml}. */
  record Entry(String file, String title, String description, String passes, String view) {
    Example load() {
      return new Example(title, description, file, passes, view, read(file));
    }
  }

  private Examples() {}

  public static List<Example> all() {
    return Arrays.stream(new YAMLMapper().readValue(read("index.yaml"), Entry[].class))
        .map(Entry::load)
        .toList();
  }

  private static String read(String file) {
    try {
      return new ClassPathResource("examples/" + file).getContentAsString(UTF_8);
    } catch (IOException missing) {
      throw new UncheckedIOException(missing);
    }
  }
}
