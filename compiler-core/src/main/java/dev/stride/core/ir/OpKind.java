package dev.stride.core.ir;

import dev.stride.core.support.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Declares a kind of operation: its name, traits, checks and effects. Dialects extend it with their
 * syntax. A kind is immutable and shared by all requests.
 */
public abstract class OpKind {
  private final String name;
  private final int traits;

  protected OpKind(String name, Trait... traits) {
    this.name = name;
    this.traits = Arrays.stream(traits).mapToInt(trait -> 1 << trait.ordinal()).sum();
  }

  /** The name with its dialect, such as {@code llvm.add}. */
  public final String name() {
    return name;
  }

  public final boolean is(Trait trait) {
    return (traits & 1 << trait.ordinal()) != 0;
  }

  /** Throws a {@link VerifierException} if the operation breaks a rule of its kind. */
  public abstract void verify(Operation op, Budget budget);

  /** Checks the rules that can only be asked once all inside the operation is known to be valid. */
  public void verifyRegions(Operation op, Budget budget) {}

  /** A set of {@link Effect} bits. An operation that does not say may do anything. */
  public int effects(Operation op) {
    return Effect.ANY;
  }

  /** Whether the program means the same without the operation, provided nothing uses it. */
  public boolean isRemovable(Operation op) {
    return !is(Trait.TERMINATOR)
        && !is(Trait.EXCEPTION_PAD)
        && (effects(op) & (Effect.WRITE | Effect.DIVERGE)) == 0;
  }

  /**
   * Whether it may run where the program would not have run it: no effects, and never undefined.
   */
  public boolean isSpeculatable(Operation op) {
    return false;
  }

  /** The value of the operation's one result, if it is a constant. */
  public @Nullable TypedAttribute constantValue(Operation op) {
    return null;
  }

  @Override
  public final String toString() {
    return name;
  }
}
