package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The new values that one generated block can use: its own, and those of the blocks that dominate
 * it.
 */
final class ScopedValueMap {
  private final @Nullable ScopedValueMap dominator;
  private final Map<Value, Value> own = new HashMap<>();

  ScopedValueMap(@Nullable ScopedValueMap dominator) {
    this.dominator = dominator;
  }

  void put(Value original, Value generated) {
    own.put(original, generated);
  }

  @Nullable Value get(Value original) {
    for (ScopedValueMap scope = this; scope != null; scope = scope.dominator) {
      Value generated = scope.own.get(original);
      if (generated != null) {
        return generated;
      }
    }
    return null;
  }
}
