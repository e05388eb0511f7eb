package dev.stride.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes diagnostics as a log of SARIF 2.1.0. */
public final class Sarif {
  public static final String MEDIA_TYPE = "application/sarif+json";

  /** The diagnostics of one file. */
  public record Findings(String file, List<Diagnostic> diagnostics) {}

  private Sarif() {}

  public static byte[] write(@Nullable String version, List<Findings> files) {
    ObjectNode log = JsonMapper.shared().createObjectNode();
    log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject().put("columnKind", "unicodeCodePoints");
    ObjectNode driver = run.putObject("tool").putObject("driver").put("name", "Stride");
    if (version != null) {
      driver.put("version", version);
    }
    ArrayNode rules = driver.putArray("rules");
    files.stream()
        .flatMap(file -> file.diagnostics.stream())
        .map(Diagnostic::code)
        .distinct()
        .forEach(code -> rules.addObject().put("id", code));
    ArrayNode results = run.putArray("results");
    files.forEach(
        file -> file.diagnostics.forEach(each -> describe(each, file.file, results.addObject())));
    return JsonMapper.shared().writeValueAsBytes(log);
  }

  private static void describe(Diagnostic diagnostic, String file, ObjectNode result) {
    result.put("ruleId", diagnostic.code());
    result.put("level", diagnostic.severity().equals("remark") ? "note" : diagnostic.severity());
    // A viewer would take [text](target) in a quoted name for a link, and {0} for a placeholder.
    String text = diagnostic.message().replace("](", "] (").replace("{", "{{").replace("}", "}}");
    result.putObject("message").put("text", text);
    locate(file, diagnostic.line(), diagnostic.column(), result.putArray("locations").addObject());
    Diagnostic.Source source = diagnostic.source();
    if (source != null) {
      locate(
          source.file(),
          source.line(),
          source.column(),
          result.putArray("relatedLocations").addObject());
    }
    if (diagnostic.pass() != null) {
      result.putObject("properties").put("pass", diagnostic.pass());
    }
  }

  private static void locate(
      String file, @Nullable Integer line, @Nullable Integer column, ObjectNode location) {
    ObjectNode physical = location.putObject("physicalLocation");
    physical.putObject("artifactLocation").put("uri", uriOf(file));
    if (line != null) {
      ObjectNode region = physical.putObject("region").put("startLine", line);
      if (column != null) {
        region.put("startColumn", column);
      }
    }
  }

  /** An absolute path, be it of Windows or on a share, becomes a file URI. */
  private static String uriOf(String file) {
    String path =
        URLEncoder.encode(file.replace('\\', '/'), UTF_8).replace("+", "%20").replace("%2F", "/");
    if (path.matches("[A-Za-z]%3A/.*")) {
      return "file:///" + path.replaceFirst("%3A", ":");
    }
    return file.startsWith("\\\\")
        ? "file:" + path
        : path.startsWith("/") ? "file://" + path : path;
  }
}
