package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.model.MemoryAccess;
import org.jspecify.annotations.Nullable;

/** Where the copy of a statement takes its elements and scalars from, and where it leaves them. */
interface ElementStore {
  /** The access is null for a scalar. */
  Value load(Element element, @Nullable MemoryAccess access);

  void store(Element element, Value value);
}
