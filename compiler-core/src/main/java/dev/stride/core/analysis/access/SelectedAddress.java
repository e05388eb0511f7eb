package dev.stride.core.analysis.access;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * An address that is one of two: a select, a result of an if, or a phi after a branch.
 *
 * @param op the one that gives it
 * @param obstacle why the guard cannot just be tested again at an access; null if it can
 */
public record SelectedAddress(
    Operation op,
    SelectCondition guard,
    Value whenTrue,
    Value whenFalse,
    @Nullable Obstacle obstacle) {

  /** What keeps a choice from being made anew. */
  public enum Obstacle {
    /**
     * A side is a memref that an arm of the if makes, or an input that an arm of the branch does.
     */
    MADE_IN_ARM,
    /** A side starts from a pointer that an arm of the if makes. The access may move there. */
    BORN_IN_ARM,
    /** A select may take {@code undef}, but a branch may not. */
    UNDEF_CONDITION
  }

  public Value side(boolean truth) {
    return truth ? whenTrue : whenFalse;
  }

  public boolean isIf() {
    return !op.regions().isEmpty();
  }
}
