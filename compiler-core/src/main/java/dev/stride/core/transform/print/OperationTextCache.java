package dev.stride.core.transform.print;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.TextBuffer;
import java.util.HashMap;
import java.util.Map;

/** Formats each operation once, and copies that text when later lines repeat it. */
final class OperationTextCache {
  private record Span(int from, int length) {}

  private final Notation notation;
  private final TextBuffer out;
  private final Map<Operation, Span> spans = new HashMap<>();

  OperationTextCache(PassContext context) {
    this.notation = context.notation();
    this.out = context.output();
  }

  /** Writes a label, and then the indented operation. */
  TextBuffer write(String label, Operation op) {
    Span span = spans.get(op);
    int from = out.append(label).length();
    if (span != null) {
      return out.append(out, span.from, span.length);
    }
    notation.write(op, out);
    spans.put(op, new Span(from, out.length() - from));
    return out;
  }
}
