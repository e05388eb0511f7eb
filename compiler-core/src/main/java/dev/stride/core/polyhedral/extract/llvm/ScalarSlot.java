package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.LocalValue;

/** The stack slot through which an SSA value passes from one statement to another. */
public record ScalarSlot(Role role, LocalValue value) {
  /** What a slot holds, like Polly's {@code MemoryKind}. */
  public enum Role {
    /** The slot holds the latest result of an instruction. */
    VALUE,
    /** The slot holds the next incoming value of a phi. */
    PHI,
    /** The slot holds the incoming value of a phi in the region's exit block. */
    EXIT
  }
}
