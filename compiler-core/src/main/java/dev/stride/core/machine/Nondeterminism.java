package dev.stride.core.machine;

/** Something that the language leaves open, so that another run of the same program may differ. */
public enum Nondeterminism {
  /** The last bits of a floating-point result, as under fast-math or from the maths library. */
  ROUNDING,
  /** Where a stack or heap object lies. */
  ADDRESS,
  /** What poison or {@code undef} is frozen to. */
  FREEZING,
  /**
   * Another value that is not prescribed, such as the bits of a NaN. No variant of the machine
   * changes it.
   */
  VALUE,
  /** An index overflowed, which MLIR assumes never happens. */
  OVERFLOW
}
