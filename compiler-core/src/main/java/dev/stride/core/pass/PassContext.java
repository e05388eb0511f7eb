package dev.stride.core.pass;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.RewriteContext;
import dev.stride.core.support.TextBuffer;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a running pass works with and reports to. Messages are formatted by {@link Notation#format}.
 */
public interface PassContext extends RewriteContext {
  Context ir();

  AnalysisManager analyses();

  Notation notation();

  /** Where a printing pass writes. */
  TextBuffer output();

  /** For a candidate in code where values may feed each other. */
  default void declineIrregular(Operation op) {
    declined(
        op,
        "irregular-code",
        "this %s is in code that cannot be reached, or that uses a value before its definition",
        op);
  }

  /** Says something that the user needs to know even without remarks. */
  void warn(Operation op, String code, String format, Object... arguments);

  /** Verifies what passes have changed so far. Invalid IR ends the request, as their fault. */
  void verifyChanges();

  /** Gives an entry of structured data the line of the posted text that an operation stands in. */
  void putLine(Map<String, Object> entry, Operation op);

  /** Offers the analysis of a function as data: maps, lists, strings, numbers and booleans. */
  void publish(Operation function, Supplier<Map<String, Object>> data);
}
