package dev.stride.core.ir.interfaces;

/** The predicates of {@code fcmp}, like {@code llvm::CmpInst::Predicate}. */
public enum FCmpPredicate implements CmpPredicate {
  FALSE,
  OEQ,
  OGT,
  OGE,
  OLT,
  OLE,
  ONE,
  ORD,
  UEQ,
  UGT,
  UGE,
  ULT,
  ULE,
  UNE,
  UNO,
  TRUE;

  public boolean holds(double left, double right) {
    if (Double.isNaN(left) || Double.isNaN(right)) {
      return compareTo(UEQ) >= 0;
    }
    return switch (this) {
      case FALSE, UNO -> false;
      case OEQ, UEQ -> left == right;
      case OGT, UGT -> left > right;
      case OGE, UGE -> left >= right;
      case OLT, ULT -> left < right;
      case OLE, ULE -> left <= right;
      case ONE, UNE -> left != right;
      case ORD, TRUE -> true;
    };
  }
}
