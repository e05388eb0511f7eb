package dev.stride.core.pass;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The remarks that a request has chosen.
 *
 * @param passes for each kind, the passes whose remarks of that kind are wanted
 * @param codes the codes that are wanted from any pass
 */
public record RemarkSelection(Map<RemarkKind, Set<String>> passes, Set<String> codes) {
  public static final RemarkSelection NONE = new RemarkSelection(Map.of(), Set.of());

  /** Returns a selection that also has the remarks of these kinds from the given passes. */
  public RemarkSelection with(Set<String> more, RemarkKind... kinds) {
    Map<RemarkKind, Set<String>> all = new EnumMap<>(RemarkKind.class);
    all.putAll(passes);
    for (RemarkKind kind : kinds) {
      Set<String> union = new HashSet<>(more);
      union.addAll(passes.getOrDefault(kind, Set.of()));
      all.put(kind, union);
    }
    return new RemarkSelection(all, codes);
  }

  boolean wants(String pass, RemarkKind kind) {
    return passes.getOrDefault(kind, Set.of()).contains(pass);
  }
}
