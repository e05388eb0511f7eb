package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.llvm.metadata.MetadataNode;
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
 * Whether a store matters for the type that it gives to memory, even though it leaves the bits as
 * they are. A later load with a type tag is taken not to read from a store of another type, so
 * without such a store it could miss its value.
 */
public final class EffectiveTypes {
  /** In a function with more tags on its loads or its stores, every store matters. */
  private static final int MOST_TAGS = 64;

  private final Budget budget;
  private final Set<MetadataNode> loaded = new HashSet<>();
  private final Set<MetadataNode> stored = new HashSet<>();
  private final Map<Optional<MetadataNode>, Boolean> bridging = new HashMap<>();

  public EffectiveTypes(Operation function) {
    this.budget = function.body().context().budget();
    function.body().forEachOperation(this::note);
  }

  private void note(Operation op) {
    budget.tick();
    MetadataNode tag = Accesses.isLoadOrStore(op) ? TBAATags.of(op) : null;
    if (tag != null) {
      (Accesses.isLoad(op) ? loaded : stored).add(tag);
    }
  }

  /** For a store of the value that an earlier access loaded or stored, with no write between. */
  public boolean mayBeChangedBy(Operation store, Operation earlier) {
    MetadataNode tag = TBAATags.of(store);
    if (Accesses.isStore(earlier)) {
      return TBAATags.of(earlier) != null && TBAATags.of(earlier) != tag;
    }
    return TBAATags.of(earlier) != tag
        || bridging.computeIfAbsent(Optional.ofNullable(tag), key -> bridges(tag));
  }

  /**
   * Whether a copy in place with this tag could pass a value from a store to a load that are
   * incompatible with each other, as one of {@code char} does from a float to an integer.
   */
  private boolean bridges(@Nullable MetadataNode tag) {
    if (Math.max(loaded.size(), stored.size()) > MOST_TAGS) {
      return true;
    }
    List<MetadataNode> sources = compatible(stored, tag);
    return compatible(loaded, tag).stream()
        .anyMatch(reader -> compatible(sources, reader).size() < sources.size());
  }

  private List<MetadataNode> compatible(Collection<MetadataNode> tags, @Nullable MetadataNode tag) {
    budget.tick(tags.size());
    return tags.stream().filter(each -> !TBAATags.areApart(each, tag)).toList();
  }
}
