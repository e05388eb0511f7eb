package dev.stride.core.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the warnings and remarks of one request. Another thread may read them meanwhile. */
public final class Diagnostics {
  /** Diagnostics beyond this number are counted but not listed. */
  public static final int LIMIT = 10_000;

  private final SourceText text;
  private final List<Diagnostic> listed = new ArrayList<>();
  private int omitted;

  public Diagnostics(SourceText text) {
    this.text = text;
  }

  public void warn(String code, int position, String message) {
    report(Severity.WARNING, code, position, null, () -> message, () -> null);
  }

  /** Adds a diagnostic. The suppliers are called only if it will be listed. */
  public void report(
      Severity severity,
      String code,
      int position,
      @Nullable String pass,
      Supplier<String> message,
      Supplier<@Nullable SourceLocation> source) {
    if (reserveRoom()) {
      add(new Diagnostic(severity, code, message.get(), pass, text.locate(position), source.get()));
    }
  }

  private synchronized boolean reserveRoom() {
    if (listed.size() < LIMIT) {
      return true;
    }
    omitted++;
    return false;
  }

  private synchronized void add(Diagnostic diagnostic) {
    listed.add(diagnostic);
  }

  /** Returns all that was reported so far, in order, and a warning if some were omitted. */
  public synchronized List<Diagnostic> list() {
    List<Diagnostic> all = new ArrayList<>(listed);
    if (omitted > 0) {
      String message = "%d more diagnostics follow the first %d".formatted(omitted, LIMIT);
      all.add(new Diagnostic(Severity.WARNING, "too-many-diagnostics", message, null, null, null));
    }
    return all;
  }
}
