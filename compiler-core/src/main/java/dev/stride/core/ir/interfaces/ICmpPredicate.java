package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.IntegerAttribute;
import java.util.List;

/** The predicates of {@code icmp}, like {@code llvm::CmpInst::Predicate}. */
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

  /** Returns the predicate that holds exactly when this one does not. */
  public ICmpPredicate inverse() {
    return List.of(NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT).get(ordinal());
  }

  /** Returns the predicate that gives the same result for swapped operands. */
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

  /** Returns true if the predicate holds for operands whose {@code compareTo} gives this. */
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
