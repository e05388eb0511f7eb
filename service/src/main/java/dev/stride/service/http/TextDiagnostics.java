package dev.stride.service.http;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes diagnostics as compilers do: {@code name:line:column: error: message}, the line, a caret.
 */
final class TextDiagnostics {
  /**
   * Control characters could drive the terminal, or forge lines of the log, that shows the reply.
   */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]");

  private TextDiagnostics() {}

  static String of(List<Diagnostic> diagnostics, CompileJob job) {
    StringBuilder text = new StringBuilder();
    for (Diagnostic diagnostic : diagnostics) {
      SourceText.Position position = diagnostic.position();
      String place = position == null ? "" : ":" + position.line() + ":" + position.column();
      text.append(
          line(
              job.name()
                  + place
                  + ": "
                  + diagnostic.severity().spelling()
                  + ": "
                  + diagnostic.message()));
      if (position != null) {
        SourceText.Excerpt excerpt = job.source().excerpt(position.offset());
        text.append(line(excerpt.before() + excerpt.after()));
        excerpt
            .before()
            .codePoints()
            .forEach(character -> text.append(character == '\t' ? '\t' : ' '));
        text.append("^\n");
      }
    }
    return text.toString();
  }

  static String line(String text) {
    return CONTROL.matcher(text).replaceAll("?") + "\n";
  }
}
