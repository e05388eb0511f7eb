package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.LocalValue;

/** A slot through which a value passes from one statement to another. */
public record ScalarSlot(Role role, LocalValue value) {
  /** What the slot holds. */
  public enum Role {
    /** The latest result of an instruction. */
    VALUE,
    /** What a phi will take next. */
    PHI,
    /** What a phi in the region's exit will take. */
    EXIT
  }
}
