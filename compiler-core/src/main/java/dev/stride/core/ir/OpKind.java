package dev.stride.core.ir;

import dev.stride.core.support.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Defines a kind of operation: its name, traits, verifier and effects. It plays the part of {@code
 * mlir::OperationName} and of the op's ODS definition. Dialects extend it with syntax and
 * interfaces. A kind is immutable and shared by all requests.
 */
public abstract class OpKind {
  private final String name;
  private final int traits;

  protected OpKind(String name, Trait... traits) {
    this.name = name;
    this.traits = Arrays.stream(traits).mapToInt(trait -> 1 << trait.ordinal()).sum();
  }

  /** Returns the name with its dialect prefix, such as {@code llvm.add}. */
  public final String name() {
    return name;
  }

  public final boolean hasTrait(Trait trait) {
    return (traits & 1 << trait.ordinal()) != 0;
  }

  /** Throws a {@link VerifierException} if the operation breaks a rule of this kind. */
  public abstract void verify(Operation op, Budget budget);

  /** Checks the rules that require the nested operations to have been verified first. */
  public void verifyRegions(Operation op, Budget budget) {}

  /** Returns the operation's {@link Effect} bits. The default is {@link Effect#ANY}. */
  public int effects(Operation op) {
    return Effect.ANY;
  }

  /** Returns true if the operation may be erased once its results are unused. */
  public boolean wouldBeTriviallyDead(Operation op) {
    return !hasTrait(Trait.TERMINATOR)
        && !hasTrait(Trait.EXCEPTION_PAD)
        && (effects(op) & (Effect.WRITE | Effect.DIVERGE)) == 0;
  }

  /** Returns true if the op has no effects and no undefined behaviour, wherever it runs. */
  public boolean isSpeculatable(Operation op) {
    return false;
  }

  /** Returns the value of the operation's only result if that is a constant, or else null. */
  public @Nullable TypedAttribute constantValue(Operation op) {
    return null;
  }

  @Override
  public final String toString() {
    return name;
  }
}
