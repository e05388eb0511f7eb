package dev.stride.core.pass;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.RewriteContext;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.TextBuffer;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a running pass its analyses and its rewriter, and takes its output and diagnostics. */
public interface PassContext extends RewriteContext {
  Context ir();

  Language language();

  AnalysisManager analyses();

  Notation notation();

  /** Returns the buffer that a printing pass writes to. */
  TextBuffer output();

  /** Declines a candidate in code where values may depend on each other in a cycle. */
  default void declineIrregular(Operation op) {
    String format =
        "this %s is in code that cannot be reached, or that uses a value before its definition";
    declined(op, "irregular-code", format, op);
  }

  /** Like {@link #applied}, for a remark whose place in the source is not that of {@code op}. */
  void appliedAt(
      Operation op,
      Supplier<@Nullable SourceLocation> source,
      String code,
      String format,
      Object... arguments);

  /** Like {@link #declined}, for a remark whose place in the source is not that of {@code op}. */
  void declinedAt(
      Operation op,
      Supplier<@Nullable SourceLocation> source,
      String code,
      String format,
      Object... arguments);

  /** Reports a warning, which the user sees even if remarks are off. */
  void warn(Operation op, String code, String format, Object... arguments);

  /** Verifies what passes have changed so far. Invalid IR ends the request with an error. */
  void verifyChanges();

  /** Adds the input line of {@code op} to an entry of structured data, if it has one. */
  void putLine(Map<String, Object> entry, Operation op);

  /** Records a function's analysis as maps, lists and scalars, if structured data is wanted. */
  void publish(Operation function, Supplier<Map<String, Object>> data);
}
