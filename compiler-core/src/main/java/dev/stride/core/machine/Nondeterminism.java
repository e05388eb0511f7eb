package dev.stride.core.machine;

/** A choice that the language leaves open, so that two runs of one program may differ. */
public enum Nondeterminism {
  /** The last bits of a floating-point result, as under fast-math or from libm. */
  ROUNDING,
  /** The address of a stack or heap object. */
  ADDRESS,
  /** The value of one use of {@code undef}, which only a target chooses. */
  UNDEF,
  /** The value to which poison or {@code undef} is frozen. */
  FREEZE,
  /** Any other unspecified value, such as the bits of a NaN. It is the same in all variants. */
  VALUE,
  /** The result of an index overflow, which MLIR assumes never happens. */
  OVERFLOW
}
