package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that is defined inside a region and has a use list, like {@code mlir::Value}.
 *
 * <p>Uses by debug records are on a second list. They follow replacements but are otherwise
 * invisible, so debug information cannot change what a pass decides.
 */
public abstract sealed class LocalValue extends Value
    permits OpResult, BlockArgument, ForwardReference {
  private @Nullable Name name;
  @Nullable OpOperand firstUse;
  @Nullable OpOperand firstDebugUse;

  LocalValue(Context context, Type type) {
    super(context, type);
  }

  /** Returns the preferred name. Printers make names unique, and number unnamed values. */
  public final @Nullable Name name() {
    return name;
  }

  public final void setName(@Nullable Name name) {
    this.name = name;
  }

  /** Returns the newest use, or null. {@link OpOperand#nextUse} gives the older ones. */
  public final @Nullable OpOperand firstUse() {
    return firstUse;
  }

  public final @Nullable OpOperand firstDebugUse() {
    return firstDebugUse;
  }

  /** Returns a copy of the use list, which does not include uses by debug records. */
  public final List<OpOperand> uses() {
    List<OpOperand> uses = new ArrayList<>();
    for (OpOperand use = firstUse(); use != null; use = use.nextUse()) {
      uses.add(use);
    }
    return uses;
  }

  public final boolean hasUses() {
    return firstUse != null;
  }

  public final boolean hasOneUse() {
    return firstUse != null && firstUse.nextUse() == null;
  }

  /** Returns the block of this argument, or the block of the operation with this result. */
  public final Block parentBlock() {
    return this instanceof BlockArgument argument
        ? argument.owner()
        : requireNonNull(definingOp()).block();
  }

  /** Replaces all uses, including those by debug records, and returns how many there were. */
  public final int replaceAllUsesWith(Value replacement) {
    if (replacement == this) {
      throw new IllegalArgumentException("a value cannot replace itself");
    }
    int count = 0;
    for (; firstUse != null; count++) {
      firstUse.set(replacement);
    }
    for (; firstDebugUse != null; count++) {
      firstDebugUse.set(replacement);
    }
    return count;
  }
}
