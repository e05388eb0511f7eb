package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** An argument of a block. A function's parameters are the arguments of its entry block. */
public final class BlockArgument extends LocalValue {
  private final Block owner;
  private @Nullable Attribute loc;
  int argNumber;

  BlockArgument(Context context, Type type, Block owner, int argNumber) {
    super(context, type);
    this.owner = owner;
    this.argNumber = argNumber;
  }

  public Block owner() {
    return owner;
  }

  public @Nullable Attribute loc() {
    return loc;
  }

  public void setLoc(@Nullable Attribute location) {
    this.loc = location;
  }

  public int argNumber() {
    return argNumber;
  }
}
