package dev.stride.core.rewrite;

import dev.stride.core.ir.OpKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Indexes patterns by the op kinds that they match, and keeps their order within each kind. */
public final class RewritePatternSet {
  private final List<String> names;
  private final Map<OpKind, List<RewritePattern>> byKind = new HashMap<>();

  public RewritePatternSet(List<RewritePattern> patterns) {
    names = patterns.stream().map(RewritePattern::name).distinct().toList();
    for (RewritePattern pattern : patterns) {
      for (OpKind kind : pattern.kinds()) {
        byKind.computeIfAbsent(kind, key -> new ArrayList<>()).add(pattern);
      }
    }
  }

  /** Returns the counters of a pass that runs these patterns in the {@link GreedyDriver}. */
  public List<String> counters() {
    return Stream.concat(GreedyDriver.COUNTERS.stream(), names.stream()).toList();
  }

  /** Returns the distinct names of the patterns, in order. */
  public List<String> names() {
    return names;
  }

  public List<RewritePattern> of(OpKind kind) {
    return byKind.getOrDefault(kind, List.of());
  }
}
