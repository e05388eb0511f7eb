package dev.stride.core.ir;

/** A value that a block receives. A function's parameters are those of its entry block. */
public final class BlockArgument extends LocalValue {
  private final Block owner;
  private final int index;

  BlockArgument(Context context, Type type, Block owner, int index) {
    super(context, type);
    this.owner = owner;
    this.index = index;
  }

  public Block owner() {
    return owner;
  }

  public int index() {
    return index;
  }
}
