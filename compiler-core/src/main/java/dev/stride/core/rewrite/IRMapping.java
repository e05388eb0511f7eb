package dev.stride.core.rewrite;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps values and blocks to their copies, like {@code mlir::IRMapping}. A nested mapping also sees
 * the entries of its parent, so one for each block can follow the dominator tree.
 */
public final class IRMapping {
  private final @Nullable IRMapping parent;
  private final Map<Object, Object> copies = new HashMap<>();

  public IRMapping() {
    this(null);
  }

  public IRMapping(@Nullable IRMapping parent) {
    this.parent = parent;
  }

  public void map(Value original, Value copy) {
    copies.put(original, copy);
  }

  public void map(Block original, Block copy) {
    copies.put(original, copy);
  }

  public @Nullable Value lookupOrNull(Value original) {
    return (Value) find(original);
  }

  /** Returns the copy of a value, or the value itself if it has none. */
  public Value lookupOrDefault(Value original) {
    return find(original) instanceof Value copy ? copy : original;
  }

  public Block lookupOrDefault(Block original) {
    return find(original) instanceof Block copy ? copy : original;
  }

  private @Nullable Object find(Object original) {
    Object copy = null;
    for (IRMapping scope = this; copy == null && scope != null; scope = scope.parent) {
      copy = scope.copies.get(original);
    }
    return copy;
  }
}
