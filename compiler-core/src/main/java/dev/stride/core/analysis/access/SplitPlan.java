package dev.stride.core.analysis.access;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;

/** What an access becomes once each choice behind it is made where it stands. */
public sealed interface SplitPlan {
  /** A copy of the access, after copies of these links. The first takes {@code base}. */
  record Direct(Value base, List<Operation> links) implements SplitPlan {}

  /** The address is null: a store is left out, and a load gives zero. */
  record Nowhere() implements SplitPlan {}

  /** A test of a choice's guard. */
  record Fork(SelectedAddress choice, SplitPlan whenTrue, SplitPlan whenFalse)
      implements SplitPlan {}
}
