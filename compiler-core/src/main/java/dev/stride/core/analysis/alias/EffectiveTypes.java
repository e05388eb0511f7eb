package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.support.Budget;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a store that leaves the bits unchanged still matters, because it gives memory a
 * new effective type. Without it, TBAA could separate a later load from the store that it reads.
 */
public final class EffectiveTypes {
  /** In a function with more load tags or store tags than this, every store matters. */
  private static final int MAX_TAGS = 64;

  private final Budget budget;
  private final Set<MDNode> loadTags = new HashSet<>();
  private final Set<MDNode> storeTags = new HashSet<>();
  private final Map<Optional<MDNode>, Boolean> bridging = new HashMap<>();

  public EffectiveTypes(Operation function) {
    this.budget = function.body().context().budget();
    function.body().forEachOperation(this::addTag);
  }

  private void addTag(Operation op) {
    budget.tick();
    MDNode tag = Accesses.isLoadOrStore(op) ? TBAATags.of(op) : null;
    if (tag != null) {
      (Accesses.isLoad(op) ? loadTags : storeTags).add(tag);
    }
  }

  /** Returns true if storing again what {@code earlier} loaded or stored may change the type. */
  public boolean mayBeChangedBy(Operation store, Operation earlier) {
    MDNode tag = TBAATags.of(store);
    if (Accesses.isStore(earlier)) {
      return TBAATags.of(earlier) != null && TBAATags.of(earlier) != tag;
    }
    return TBAATags.of(earlier) != tag
        || bridging.computeIfAbsent(Optional.ofNullable(tag), key -> bridges(tag));
  }

  /**
   * Returns true if a copy in place with this tag could pass a value from a store to a load with an
   * incompatible tag, as a copy of {@code char} does from a float to an integer.
   */
  private boolean bridges(@Nullable MDNode tag) {
    if (Math.max(loadTags.size(), storeTags.size()) > MAX_TAGS) {
      return true;
    }
    List<MDNode> sources = compatible(storeTags, tag);
    return compatible(loadTags, tag).stream()
        .anyMatch(reader -> compatible(sources, reader).size() < sources.size());
  }

  private List<MDNode> compatible(Collection<MDNode> tags, @Nullable MDNode tag) {
    budget.tick(tags.size());
    return tags.stream().filter(each -> !TBAATags.isNoAlias(each, tag)).toList();
  }
}
