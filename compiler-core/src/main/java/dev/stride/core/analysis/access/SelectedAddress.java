package dev.stride.core.analysis.access;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * An address that is one of two: a select, a result of an if, or a phi after a branch.
 *
 * @param op the operation that defines the address
 * @param obstacle why an access cannot just test the guard again, or null if it can
 */
public record SelectedAddress(
    Operation op,
    SelectCondition guard,
    Value whenTrue,
    Value whenFalse,
    @Nullable Obstacle obstacle) {

  /** Why the selection cannot be repeated at an access. */
  public enum Obstacle {
    /** One side, a memref or the input of a phi, is defined in an arm. */
    DEFINED_IN_ARM,
    /** One side is based on a pointer that an arm of the if defines. The access may move there. */
    ROOT_IN_ARM,
    /** The condition is {@code undef}, which a select may take but a branch may not. */
    UNDEF_CONDITION
  }

  public Value side(boolean outcome) {
    return outcome ? whenTrue : whenFalse;
  }
}
