package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value defined inside a region, which knows its uses.
 *
 * <p>Uses by debug records are on a list of their own. They follow replacements but are otherwise
 * invisible, so debug information cannot change what a pass decides.
 */
public abstract sealed class LocalValue extends Value
    permits OpResult, BlockArgument, ForwardReference {
  private @Nullable Name name;
  @Nullable Use firstUse;
  @Nullable Use firstDebugUse;

  LocalValue(Context context, Type type) {
    super(context, type);
  }

  /** The name it would like. Printers number values that have none and keep names apart. */
  public final @Nullable Name name() {
    return name;
  }

  public final void setName(@Nullable Name name) {
    this.name = name;
  }

  /** The newest use; {@link Use#next} leads to the older ones. */
  public final @Nullable Use firstUse() {
    return firstUse;
  }

  public final @Nullable Use firstDebugUse() {
    return firstDebugUse;
  }

  /** A copy of its uses, those by debug records aside. */
  public final List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse(); use != null; use = use.next()) {
      uses.add(use);
    }
    return uses;
  }

  public final boolean isUsed() {
    return firstUse != null;
  }

  public final boolean hasOneUse() {
    return firstUse != null && firstUse.next() == null;
  }

  /** The block that it is an argument of, or that its operation is in. */
  public final Block block() {
    return this instanceof BlockArgument argument
        ? argument.owner()
        : requireNonNull(definingOp()).block();
  }

  /** Points every use, debug records' too, at another value, and says how many there were. */
  public final int replaceUsesWith(Value replacement) {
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
