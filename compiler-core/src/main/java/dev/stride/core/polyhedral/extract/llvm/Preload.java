package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a load of the region yields when it is executed before the region, as in its first
 * iteration.
 *
 * @param minus another pointer load whose address is subtracted, as in {@code end - begin}, or null
 */
public record Preload(Operation load, @Nullable Operation minus) {
  public Type type(DataLayout layout) {
    Type loaded = load.result().type();
    return minus == null ? loaded : new IntegerType((int) layout.sizeInBits(loaded));
  }
}
