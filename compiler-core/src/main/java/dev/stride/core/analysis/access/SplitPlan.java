package dev.stride.core.analysis.access;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;

/** The code that replaces an access: a tree of branches with a copy of the access at each leaf. */
public sealed interface SplitPlan {
  /** A copy of the access, after copies of a chain of GEPs and casts that starts at the base. */
  record Direct(Value base, List<Operation> chain) implements SplitPlan {}

  /** An access through a null pointer: a store is dropped, and a load gives zero. */
  record NullAddress() implements SplitPlan {}

  /** A branch on the guard of a select. */
  record Branch(SelectedAddress select, SplitPlan whenTrue, SplitPlan whenFalse)
      implements SplitPlan {}
}
