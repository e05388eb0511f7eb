package dev.stride.core.dialect.llvm.constant;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.TypedAttribute;
import org.jspecify.annotations.Nullable;

/** The constant {@code blockaddress(@function, %block)}. The reader sets its block later. */
public final class BlockAddress implements TypedAttribute {
  private final PointerType type;
  private @Nullable Block block;

  public BlockAddress(PointerType type) {
    this.type = type;
  }

  public void resolve(Block target) {
    block = target;
    target.markAddressTaken();
  }

  public Block block() {
    return requireNonNull(block);
  }

  @Override
  public PointerType type() {
    return type;
  }
}
