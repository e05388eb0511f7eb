package dev.stride.core.dialect.semantics;

import java.util.Locale;

/**
 * Lists how {@code atomicrmw} combines the old value with its operand, like {@code
 * llvm::AtomicRMWInst::BinOp}. Each is written as its name in lower case.
 */
public enum AtomicBinOp {
  XCHG,
  ADD,
  SUB,
  AND,
  NAND,
  OR,
  XOR,
  MAX,
  MIN,
  UMAX,
  UMIN,
  UINC_WRAP,
  UDEC_WRAP,
  USUB_COND,
  USUB_SAT,
  FADD,
  FSUB,
  FMAX,
  FMIN,
  FMAXIMUM,
  FMINIMUM;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
