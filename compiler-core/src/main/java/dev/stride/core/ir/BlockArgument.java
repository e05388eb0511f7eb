package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** An argument of a block. A function's parameters are the arguments of its entry block. */
public final class BlockArgument extends LocalValue {
  private final Block owner;
  private @Nullable Attribute location;
  int index;

  BlockArgument(Context context, Type type, Block owner, int argNumber) {
    super(context, type);
    this.owner = owner;
    this.index = argNumber;
  }

  public Block owner() {
    return owner;
  }

  public @Nullable Attribute location() {
    return location;
  }

  public void setLocation(@Nullable Attribute location) {
    this.location = location;
  }

  public int index() {
    return index;
  }
}
