package dev.stride.core.support;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects the warnings and remarks of one request. Another thread may read them meanwhile.
 *
 * <p>The remarks of each pass form a group, and so do all warnings. Once the list is full, the
 * largest group gives up its last entry for one of a smaller group, so no pass crowds out another.
 */
public final class Diagnostics {
  /** Diagnostics beyond this number are counted but not listed. */
  public static final int LIMIT = 10_000;

  private final SourceText text;
  private final Map<Integer, Diagnostic> listed = new LinkedHashMap<>();

  /** The keys in {@link #listed} of each group's entries. */
  private final Map<String, IntList> groups = new LinkedHashMap<>();

  private int nextKey;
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
    String group = (severity == Severity.REMARK && pass != null) ? pass : "";
    if (reserveRoom(group)) {
      add(
          group,
          new Diagnostic(severity, code, message.get(), pass, text.locate(position), source.get()));
    }
  }

  private synchronized boolean reserveRoom(String group) {
    IntList own = groups.computeIfAbsent(group, key -> new IntList());
    if (listed.size() < LIMIT) {
      return true;
    }
    omitted++;
    IntList largest = Collections.max(groups.values(), Comparator.comparingInt(IntList::size));
    if (largest.size() <= own.size() + 1) {
      return false;
    }
    listed.remove(largest.removeLast());
    return true;
  }

  private synchronized void add(String group, Diagnostic diagnostic) {
    requireNonNull(groups.get(group)).add(nextKey);
    listed.put(nextKey++, diagnostic);
  }

  /** Returns all that was reported so far, in order, and a warning if some were omitted. */
  public synchronized List<Diagnostic> list() {
    List<Diagnostic> all = new ArrayList<>(listed.values());
    if (omitted > 0) {
      String message =
          "%d more diagnostics than these %d are left out; passRemarks chooses remarks by pass"
              .formatted(omitted, LIMIT);
      all.add(new Diagnostic(Severity.WARNING, "too-many-diagnostics", message, null, null, null));
    }
    return all;
  }
}
