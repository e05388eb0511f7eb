package dev.stride.core.polyhedral.model;

/** The associative and commutative operator of a reduction, like {@code llvm::RecurKind}. */
public enum RecurKind {
  ADD,
  MUL,
  AND,
  OR,
  XOR,
  SMAX,
  SMIN,
  UMAX,
  UMIN,
  FADD,
  FMUL
}
