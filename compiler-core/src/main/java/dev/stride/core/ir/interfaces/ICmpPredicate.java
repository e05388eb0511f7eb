package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.IntegerAttribute;
import java.util.List;

/** The conditions of {@code icmp}. */
public enum ICmpPredicate implements CmpPredicate {
  EQ,
  NE,
  SLT,
  SLE,
  SGT,
  SGE,
  ULT,
  ULE,
  UGT,
  UGE;

  /** The condition that holds when this one does not. */
  public ICmpPredicate inverse() {
    return List.of(NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT).get(ordinal());
  }

  /** The condition that says the same of exchanged operands. */
  public ICmpPredicate swapped() {
    return List.of(EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE).get(ordinal());
  }

  public boolean holds(IntegerAttribute left, IntegerAttribute right) {
    boolean unsigned = compareTo(ULT) >= 0;
    return holds(
        unsigned
            ? left.unsignedValue().compareTo(right.unsignedValue())
            : left.signedValue().compareTo(right.signedValue()));
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  public boolean isSigned() {
    return !isEquality() && compareTo(ULT) < 0;
  }

  /** For operands whose comparison has this sign. */
  public boolean holds(int order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case SLT, ULT -> order < 0;
      case SLE, ULE -> order <= 0;
      case SGT, UGT -> order > 0;
      case SGE, UGE -> order >= 0;
    };
  }
}
